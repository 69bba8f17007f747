// A build of MLIR and LLVM that is run through its tools.

#include "lowering/FailureLog.h"
#include "lowering/GenericFormModule.h"
#include "lowering/SpellingProbes.h"
#include "lowering/backends/Descriptor.h"
#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class ExternalToolchain : public Toolchain {
public:
  ExternalToolchain(Prefix prefix, unsigned cpuLimit)
      : prefix(std::move(prefix)), linked(createLinkedToolchain(cpuLimit)) {}

  Expected<Compilation> compile(const CompileRequest &request) override;

  std::string version() const override { return prefix.llvmVersion; }
  std::optional<std::string> revision() const override {
    return prefix.revision;
  }
  std::string describe() const override;
  std::optional<std::string> identity() const override {
    return prefix.identity();
  }
  std::string hashBinaries() const override {
    return hashFiles(prefix.binaries());
  }
  std::optional<std::string> toolFolder() const override;

  bool borrowsMlir() const override { return !prefix.hasMlir(); }
  std::string mlirVersion() const override {
    return borrowsMlir() ? linked->version() : prefix.mlirVersion;
  }
  MlirSpelling mlirSpelling() override;
  TargetSpelling spellingOf(const Target &target) override {
    return probed(target).spelling;
  }
  Command commandFor(Command stock) const override {
    return prefix.commandFor(std::move(stock));
  }
  Error checkTarget(const Target &target) override {
    const std::string &problem = probed(target).problem;
    return problem.empty() ? Error::success() : createStringError(problem);
  }

private:
  struct ProbedTarget {
    TargetSpelling spelling;
    /// Why the tools lack the target, if they do.
    std::string problem;
  };

  const ProbedTarget &probed(const Target &target);
  bool owns(const CompileStep &step) const {
    return !step.isVendorTool && prefix.has(step.tool);
  }

  // Each of these takes `state.output` further, unless `state` has failed.
  Error runTool(Compilation &state, Command command) const;
  Error runStep(Compilation &state, const CompileStep &step,
                const CompileRequest &request, const Recipe &recipe) const;
  Error runLinked(Compilation &state, CompileRequest request, IrKind from,
                  IrKind to);
  void reviewRejection(CompileFailure &failure, const CompileStep &step,
                       StringRef input, const CompileRequest &request) const;

  Prefix prefix;
  /// It runs the steps for which the prefix has no tool.
  std::unique_ptr<Toolchain> linked;
  std::optional<MlirSpelling> probedMlir;
  std::map<const Target *, ProbedTarget> probedTargets;
};

} // namespace

std::string ExternalToolchain::describe() const {
  std::string llvm = formatv("LLVM {0} in {1}", version(), prefix.path);
  if (prefix.clang)
    llvm += ", through " + *prefix.clang;
  if (borrowsMlir())
    return llvm + ", which has no MLIR and borrows the linked MLIR " +
           mlirVersion();
  return mlirVersion() == version() ? "MLIR and " + llvm
                                    : "MLIR " + mlirVersion() + " and " + llvm;
}

std::optional<std::string> ExternalToolchain::toolFolder() const {
  SmallString<128> folder(prefix.path + "/bin");
  std::ignore = sys::fs::make_absolute(folder);
  return std::string(folder);
}

MlirSpelling ExternalToolchain::mlirSpelling() {
  if (!probedMlir)
    probedMlir =
        borrowsMlir() ? linked->mlirSpelling() : probeMlirSpelling(prefix);
  return *probedMlir;
}

const ExternalToolchain::ProbedTarget &
ExternalToolchain::probed(const Target &target) {
  auto [entry, isNew] = probedTargets.try_emplace(&target);
  auto &[spelling, problem] = entry->second;
  if (isNew)
    problem = toString(probeTargetSpelling(prefix, target).moveInto(spelling));
  return entry->second;
}

static constexpr const char *genericFormOption = "--mlir-print-op-generic";

/// What a tool says of its passes under `-opt-bisect-limit`.
static Strings optionalPassesIn(StringRef log) {
  Strings names;
  for (StringRef line : split(log, '\n'))
    if (line.starts_with("BISECT: "))
      names.push_back(line.split(") ").second.split(" on ").first.str());
  return names;
}

Error ExternalToolchain::runTool(Compilation &state, Command command) const {
  if (state.failure)
    return Error::success();
  std::string tool = command.program;
  ToolRun result = prefix.run(std::move(command), state.output);
  const ExitInfo &exitInfo = result.exitInfo;
  StringRef log = exitInfo.output;
  state.continueWith({std::move(result.output),
                      std::nullopt,
                      {{tool, exitInfo.cpuSeconds}},
                      optionalPassesIn(log)});
  if (result.succeeded())
    return Error::success();
  if (exitInfo.exitStatus == 126 || exitInfo.exitStatus == 127)
    return makeError("'{0}' could not start ({1}): {2}", prefix.pathOf(tool),
                     exitInfo.describe(), log.trim());
  if (!exitInfo.signal && log.contains("Unknown command line argument"))
    return makeError("the compiler rejects its options: {0}", log.trim());
  state.failure = classifyFailure(tool, "", exitInfo);
  return Error::success();
}

/// Leaves in `state.output` only what `mlir-translate` is to read.
static void selectKernels(Compilation &state, const Target &target,
                          const Recipe &recipe) {
  if (state.failure)
    return;
  Expected<GenericFormModule> module = GenericFormModule::parse(
      state.output, descriptorOf(target).kernelModuleOp);
  if (!module) {
    state.failure = {CompileFailure::Kind::Declined, "mlir-opt", "",
                     toString(module.takeError())};
    return;
  }
  if (recipe.statesRequirements)
    module->completeSpirvRequirements();
  state.output = module->printKernels();
}

/// A tool that rejects its input is not always the one at fault. An older MLIR
/// may reject valid kernels, and an earlier tool may have written invalid IR.
void ExternalToolchain::reviewRejection(CompileFailure &failure,
                                        const CompileStep &step,
                                        StringRef input,
                                        const CompileRequest &request) const {
  using Kind = CompileFailure::Kind;
  auto isValidMlir = [&] {
    ToolRun tried = prefix.run({"mlir-opt"}, input);
    return tried.succeeded() || tried.exitInfo.signal;
  };
  if (step.reads == kinds::kernels) {
    if (failure.kind == Kind::InvalidOutput && !isValidMlir())
      failure.kind = Kind::Declined;
    return;
  }
  if (failure.kind != Kind::Declined || step.reads == request.from ||
      failure.tool == "llvm-mc")
    return;

  static const Regex unreadable("(<stdin>|-):([0-9]+:[0-9]+:)? error: |"
                                "input module (is broken|cannot be verified)");
  StringRef writer;
  if (step.reads == kinds::converted) {
    bool lostKernels =
        !input.contains(descriptorOf(*request.pipeline.target).kernelModuleOp);
    if (lostKernels ? !request.pipeline.hasUserArguments() : !isValidMlir())
      writer = "mlir-opt";
  } else if (unreadable.match(failure.log)) {
    writer = step.reads == kinds::optimized ? "opt" : "mlir-translate";
  }
  // What the linked MLIR writes may be too new for an older LLVM.
  if (!writer.empty() && prefix.has(writer))
    failure = {Kind::InvalidOutput, writer.str(), "",
               "its output is rejected: " + failure.reason, failure.log};
}

Error ExternalToolchain::runStep(Compilation &state, const CompileStep &step,
                                 const CompileRequest &request,
                                 const Recipe &recipe) const {
  Route detour = request.verify ? recipe.verifyingRoute(step) : Route();
  if (!detour.empty()) {
    std::string input = state.output;
    // Only the toolchain's own assembler is sure to know its syntax.
    for (const CompileStep *each : detour)
      if (owns(*each))
        if (Error error = runStep(state, *each, request, recipe))
          return error;
    state.output = std::move(input);
  }

  Command command = {step.tool.str(), step.arguments};
  bool isLast = step.writes == request.to;
  if (step.language == Language::Mlir && (!isLast || request.forOtherVersion))
    command.arguments.push_back(genericFormOption);
  if (step.action == Action::Optimize && isLast)
    command.arguments.push_back("-S");
  if (step.generatesCode() && request.verify && detour.empty())
    command.arguments.push_back(machineVerifierOption);

  if (state.failure)
    return Error::success();
  std::string input = state.output;
  if (step.reads == kinds::converted) {
    if (request.from == step.reads)
      if (Error error = runTool(state, {"mlir-opt", {genericFormOption}}))
        return error;
    selectKernels(state, *request.pipeline.target, recipe);
  }
  Error error = runTool(state, std::move(command));
  if (!error && state.failure)
    reviewRejection(*state.failure, step, input, request);
  return error;
}

Error ExternalToolchain::runLinked(Compilation &state, CompileRequest request,
                                   IrKind from, IrKind to) {
  request.input = state.output;
  request.from = from;
  request.to = to;
  request.forOtherVersion |= to == kinds::translated;
  Expected<Compilation> next = linked->compile(request);
  if (!next)
    return next.takeError();
  state.continueWith(std::move(*next));
  return Error::success();
}

Expected<Compilation>
ExternalToolchain::compile(const CompileRequest &request) {
  Recipe recipe = recipeFor(request.pipeline, request.input);
  Expected<Route> route = routeOf(request, recipe);
  if (!route)
    return route.takeError();
  Compilation state = {request.input.str()};
  if (const std::string &problem = probed(*request.pipeline.target).problem;
      !problem.empty() && !route->empty())
    state.failure = {CompileFailure::Kind::Declined, "llc", "", problem};

  for (ArrayRef rest(*route); !rest.empty() && !state.failure;) {
    const CompileStep &first = *rest.consume_front();
    IrKind to = first.writes;
    while (!owns(first) && !rest.empty() && !owns(*rest.front()))
      to = rest.consume_front()->writes;
    if (Error error = owns(first) ? runStep(state, first, request, recipe)
                                  : runLinked(state, request, first.reads, to))
      return error;
  }
  return state;
}

Expected<std::unique_ptr<Toolchain>>
createExternalToolchain(StringRef path, unsigned cpuLimit) {
  Expected<Prefix> prefix = Prefix::open(path, cpuLimit);
  if (!prefix)
    return prefix.takeError();
  return std::make_unique<ExternalToolchain>(std::move(*prefix), cpuLimit);
}

} // namespace lanefuzz
