// A build of MLIR and LLVM that is run through its tools.

#include "lowering/CommandLines.h"
#include "lowering/Failure.h"
#include "lowering/ModuleText.h"
#include "lowering/Tool.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace llvm;

namespace lanefuzz {
namespace {

class ExternalToolchain : public Toolchain {
public:
  ExternalToolchain(StringRef prefix, unsigned cpuLimit)
      : prefix(prefix), cpuLimit(cpuLimit),
        linked(createLinkedToolchain(cpuLimit)) {}

  Error inspect();

  Expected<Compilation> compile(const CompileRequest &request) override;
  std::string version() const override { return versionText; }
  std::optional<std::string> revision() const override { return revisionText; }
  std::string describe() const override;
  std::optional<std::string> identity() const override;
  std::optional<std::string> toolFolder() const override;
  unsigned mlirVersion() const override;
  bool hasGpuBallot() override;
  Error checkTarget(const Target &target) override;

private:
  std::string pathOf(StringRef tool) const {
    return (prefix + "/bin/" + tool).str();
  }
  bool has(StringRef tool) const { return sys::fs::can_execute(pathOf(tool)); }
  ToolRun run(StringRef tool, Strings arguments, StringRef input = "") const;

  // Each step takes `state.output` further, unless `state` has failed.
  Error step(Compilation &state, StringRef tool,
             const Strings &arguments) const;
  Error stepLinked(Compilation &state, const CompileRequest &request,
                   Stage from, Stage to);
  Error runMlir(Compilation &state, const CompileRequest &request,
                const Recipe &recipe);
  Error runLlvm(Compilation &state, const CompileRequest &request,
                const Recipe &recipe);

  std::string prefix;
  unsigned cpuLimit;
  /// It validates SPIR-V and PTX, and lends its MLIR to a prefix without one.
  std::unique_ptr<Toolchain> linked;
  bool borrowsMlir = false;
  std::string versionText;
  std::optional<std::string> revisionText;
  std::optional<bool> knowsBallot;
  /// Why each target that was tried is missing. Empty if it is not.
  std::map<const Target *, std::string> missing;
};

} // namespace

static constexpr StringLiteral allTools[] = {"mlir-opt", "mlir-translate",
                                             "opt", "llc", "llvm-mc"};

ToolRun ExternalToolchain::run(StringRef tool, Strings arguments,
                               StringRef input) const {
  arguments.insert(arguments.begin(), pathOf(tool));
  return runTool(arguments, input, cpuLimit);
}

Error ExternalToolchain::inspect() {
  borrowsMlir = !has("mlir-opt") && !has("mlir-translate");
  for (StringRef tool :
       ArrayRef(allTools).drop_back().drop_front(borrowsMlir ? 2 : 0)) {
    if (!has(tool))
      return makeError("the toolchain lacks {0}: there is no program '{1}'",
                       tool, pathOf(tool));
    ToolRun asked = run(tool, {"--version"});
    if (!asked.succeeded())
      return makeError("'{0} --version' fails ({1}): {2}", pathOf(tool),
                       asked.death.describe(),
                       StringRef(asked.death.output).trim());
    SmallVector<StringRef> groups;
    if (Regex("version ([0-9][^ \n]*)").match(asked.output, &groups))
      versionText = groups[1];
    if (Regex("[ (]([0-9a-f]{12,40})[)\n]").match(asked.output, &groups))
      revisionText = groups[1];
  }
  return Error::success();
}

std::string ExternalToolchain::describe() const {
  if (borrowsMlir)
    return formatv(
        "LLVM {0} in {1}, which has no MLIR and borrows the linked MLIR {2}",
        versionText, prefix, linked->version());
  return formatv("MLIR and LLVM {0} in {1}", versionText, prefix);
}

/// Shared libraries can change under an unchanged tool, so they count too.
std::optional<std::string> ExternalToolchain::identity() const {
  std::set<std::string> files;
  for (StringRef tool : allTools)
    files.insert(pathOf(tool));
  std::error_code code;
  for (sys::fs::directory_iterator entry(prefix + "/lib", code), end;
       !code && entry != end; entry.increment(code))
    if (StringRef(entry->path()).contains(".so"))
      files.insert(entry->path());

  std::string text = versionText;
  for (const std::string &file : files)
    if (sys::fs::file_status status; !sys::fs::status(file, status))
      text +=
          formatv("\n{0} {1} {2} {3}", file, status.getUniqueID().getFile(),
                  status.getSize(),
                  status.getLastModificationTime().time_since_epoch().count());
  return text;
}

std::optional<std::string> ExternalToolchain::toolFolder() const {
  SmallString<128> folder(prefix + "/bin");
  std::ignore = sys::fs::make_absolute(folder);
  return std::string(folder);
}

unsigned ExternalToolchain::mlirVersion() const {
  unsigned major = 0;
  return borrowsMlir || StringRef(versionText).consumeInteger(10, major)
             ? linked->mlirVersion()
             : major;
}

bool ExternalToolchain::hasGpuBallot() {
  if (!knowsBallot)
    knowsBallot = !borrowsMlir && run("mlir-opt", {},
                                      "func.func @f(%p: i1) -> i32 {\n"
                                      "  %mask = gpu.ballot %p : i32\n"
                                      "  return %mask : i32\n}\n")
                                      .succeeded();
  return *knowsBallot;
}

Error ExternalToolchain::checkTarget(const Target &target) {
  auto [entry, isNew] = missing.try_emplace(&target);
  if (isNew && target.backend() != spirvBackend) {
    // Of a chip that it does not know, llc only warns.
    ToolRun tried = run("llc", machineArguments(recipeFor({&target}, "")));
    if (!tried.succeeded() ||
        StringRef(tried.death.output).contains("not a recognized processor"))
      entry->second =
          formatv("'{0}' lacks the target {1}", pathOf("llc"), target.name);
  } else if (isNew && borrowsMlir) {
    entry->second =
        formatv("'{0}' has no mlir-opt, and so lacks the target {1}", prefix,
                target.name);
  }
  return entry->second.empty() ? Error::success()
                               : createStringError(entry->second);
}

/// What a tool says of its passes under `-opt-bisect-limit`.
static Strings optionalPassesIn(StringRef log) {
  Strings names;
  for (StringRef line : split(log, '\n'))
    if (line.starts_with("BISECT: "))
      names.push_back(line.split(") ").second.split(" on ").first.str());
  return names;
}

Error ExternalToolchain::step(Compilation &state, StringRef tool,
                              const Strings &arguments) const {
  if (state.failure)
    return Error::success();
  ToolRun result = run(tool, arguments, state.output);
  const Death &death = result.death;
  state.cpuSeconds[tool.str()] += death.cpuSeconds;
  state.output = std::move(result.output);
  if (Strings names = optionalPassesIn(death.output); !names.empty())
    state.passes = std::move(names);
  if (result.succeeded())
    return Error::success();
  if (death.wasKilled() || death.exitStatus == 126 || death.exitStatus == 127)
    return makeError("'{0}' was stopped or could not start ({1}): {2}",
                     pathOf(tool), death.describe(),
                     StringRef(death.output).trim());
  if (!death.signal &&
      StringRef(death.output).contains("Unknown command line argument"))
    return makeError("the compiler rejects its options: {0}",
                     StringRef(death.output).trim());
  state.failure = classifyFailure(tool, "", death);
  return Error::success();
}

Error ExternalToolchain::stepLinked(Compilation &state,
                                    const CompileRequest &request, Stage from,
                                    Stage to) {
  if (state.failure)
    return Error::success();
  Expected<Compilation> next = linked->compile(
      {state.output, request.pipeline, from, to, request.verify});
  if (!next)
    return next.takeError();
  next->cpuSeconds.merge(state.cpuSeconds);
  next->passes = std::move(state.passes);
  state = std::move(*next);
  return Error::success();
}

static Strings joined(Strings first, const Strings &second) {
  append_range(first, second);
  return first;
}

Error ExternalToolchain::runMlir(Compilation &state,
                                 const CompileRequest &request,
                                 const Recipe &recipe) {
  if (borrowsMlir) {
    CompileRequest mlirAlone = request;
    mlirAlone.pipeline.optArgs = mlirAlone.pipeline.llcArgs = {};
    Error error = stepLinked(state, mlirAlone, Stage::Kernels,
                             std::min(request.to, Stage::Translated));
    state.output = withoutDerivedParts(state.output);
    return error;
  }

  if (Error error = step(state, "mlir-opt", mlirOptArguments(recipe)))
    return error;
  if (request.to == Stage::Converted)
    return Error::success();
  bool spirv = recipe.backend == spirvBackend;
  state.output =
      innerModule(state.output, spirv ? "spirv.module" : "gpu.module");
  if (spirv && recipe.statesRequirements)
    state.output = completeRequirements(state.output);
  return step(state, "mlir-translate", translateArguments(recipe));
}

Error ExternalToolchain::runLlvm(Compilation &state,
                                 const CompileRequest &request,
                                 const Recipe &recipe) {
  Strings optOptions = optArguments(recipe);
  if (request.to == Stage::Optimized)
    optOptions.push_back("-S");
  if (request.from < Stage::Optimized)
    if (Error error = step(state, "opt", optOptions))
      return error;
  if (request.to == Stage::Optimized)
    return Error::success();

  Strings options = llcArguments(recipe);
  bool isPtx = recipe.backend == nvptxBackend;
  if (request.verify && !state.failure) {
    Compilation checked = state;
    if (Error error =
            step(checked, "llc", joined(options, {"-verify-machineinstrs"})))
      return error;
    if (isPtx) {
      state = std::move(checked);
      return stepLinked(state, request, Stage::Assembly, Stage::Binary);
    }
    // Only the toolchain's own assembler is sure to know its syntax.
    if (has("llvm-mc"))
      if (Error error = step(checked, "llvm-mc", assemblerArguments(recipe)))
        return error;
    state.cpuSeconds = checked.cpuSeconds;
    state.failure = checked.failure;
  }
  if (request.to == Stage::Binary && !isPtx)
    options.push_back("-filetype=obj");
  return step(state, "llc", options);
}

Expected<Compilation>
ExternalToolchain::compile(const CompileRequest &request) {
  if (request.from == request.to || request.from == Stage::Assembly)
    return linked->compile(request);
  if (Error error = checkTarget(*request.pipeline.target))
    return Compilation{"", CompileFailure{CompileFailure::Kind::Declined, "llc",
                                          "", toString(std::move(error))}};
  Recipe recipe = recipeFor(request.pipeline, request.input);
  bool spirv = recipe.backend == spirvBackend;
  if (spirv &&
      (request.to == Stage::Translated || request.to == Stage::Optimized))
    return linked->compile(request);

  Compilation state = {request.input.str()};
  if (request.from == Stage::Kernels)
    if (Error error = runMlir(state, request, recipe))
      return error;
  if (request.to > Stage::Translated)
    if (Error error =
            spirv ? stepLinked(state, request, Stage::Translated, request.to)
                  : runLlvm(state, request, recipe))
      return error;
  return state;
}

Expected<std::unique_ptr<Toolchain>>
createExternalToolchain(StringRef prefix, unsigned cpuLimit) {
  auto toolchain = std::make_unique<ExternalToolchain>(prefix, cpuLimit);
  if (Error error = toolchain->inspect())
    return error;
  return toolchain;
}

} // namespace lanefuzz
