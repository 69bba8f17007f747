// The commands `gen` and `lower`, each of which shows one step alone.

#include "campaign/Campaign.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "support/Files.h"
#include "tools/Fuzz.h"
#include "tools/Toolchains.h"
#include "tools/UserFile.h"
#include "triage/KnownBugs.h"

using namespace llvm;

namespace lanefuzz {

CommandResult runGen(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Expected<ProbedTargets> probed = probeTargets(**toolchain, options.flags);
  if (!probed)
    return probed.takeError();
  Expected<KnownBugs> known = KnownBugs::load(options.known, **toolchain);
  if (!known)
    return known.takeError();
  Steering steering(*known);
  auto kernels =
      kernelSourceFor(options, options.kinds.value_or(ProgramKinds::Mlir),
                      **toolchain, *probed, steering);
  if (!kernels)
    return kernels.takeError();
  uint64_t count = options.programs.value_or(1);
  if (*kernels && count > 1 && options.out.empty())
    return makeError("a file holds one generated kernel; give a "
                     "folder for them with --out");
  if (!options.out.empty())
    if (Error error = createFolder(options.out))
      return error;

  ProgramSource source =
      generatedPrograms(options.flags, probed->supportedOps(), &steering);
  const std::vector<const Target *> &targets = probed->flags.targets;
  for (uint64_t index : seq(count)) {
    const Target &target = *targets[index % targets.size()];
    uint64_t number = index / targets.size();
    std::string text = *kernels
                           ? (*kernels)->make(*context, target, number).print()
                           : source.make(*context, target, number).print();
    if (options.out.empty())
      outs() << (index ? "\n// -----\n\n" : "") << text;
    else if (Error error = writeFile(
                 formatv("{0}/{1}-{2}.{3}", options.out, target.name, number,
                         options.kinds == ProgramKinds::Llvm ? "ll" : "mlir")
                     .str(),
                 text))
      return error;
  }
  return ExitNothingFound;
}

/// `input` holds the request's text.
static Expected<CompileRequest> requestForFunctions(ArrayRef<LoadedCase> cases,
                                                    const Options &options,
                                                    Toolchain &toolchain,
                                                    std::string &input) {
  const std::string &file = options.files.front();
  // One module has one pipeline: that of the first case.
  const PartialConfig &first = cases.front().config;
  if (any_of(cases, [&](const LoadedCase &source) {
        // The cases of a known bug are often for different targets.
        return source.config.targets.size() != 1 ||
               (source.config.targets != first.targets && !source.expectation);
      }))
    return makeError("a module is for one target; choose it with --target");
  const Target &target = *first.targets.front();
  Pipeline pipeline = first.simplest(target).pipeline;

  std::vector<Case> programs;
  for (const LoadedCase &source : cases) {
    Case program = source.in(source.config.simplest(target));
    if (source.config.targets != first.targets)
      errs() << formatv("{0}: @{1} is left out, since it is for {2}; "
                        "--target lowers all cases for one target\n",
                        file, source.name(),
                        source.config.targets.front()->name);
    else if (Error error = program.checkSupported())
      errs() << formatv("{0}: @{1} is left out as unsupported: {2}\n", file,
                        source.name(), toString(std::move(error)));
    else
      programs.push_back(std::move(program));
  }
  if (programs.empty())
    return makeError("no case can be lowered");
  input = toolchain.wrap(to_vector(make_pointer_range(std::as_const(programs))))
              .text;
  return CompileRequest{input, pipeline, kinds::kernels, {options.emit}};
}

static Expected<CompileRequest> requestForKernel(const CaseFile &file,
                                                 const Options &options,
                                                 Toolchain &toolchain,
                                                 std::string &input) {
  Expected<KernelCase> program = onlyKernelOf(file);
  if (!program)
    return program.takeError();
  CompileRequest request =
      requestFor(*program, toolchain, {options.emit}, input);
  if (request.from != request.to &&
      !toolchain.recipeFor(request.pipeline).route(request.from, request.to))
    return makeError(
        "this case starts as '{0}', which is later than --emit {1}",
        request.from.name, options.emit);
  return request;
}

CommandResult runLower(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  const std::string &file = options.files.front();
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Expected<CaseFile> loaded =
      loadUserFile(file, options, **toolchain, *context);
  if (!loaded)
    return loaded.takeError();
  std::string input;
  Expected<CompileRequest> request =
      loaded->functions.empty()
          ? requestForKernel(*loaded, options, **toolchain, input)
          : requestForFunctions(loaded->functions, options, **toolchain, input);
  if (!request)
    return request.takeError();
  if (options.emit == kinds::binary.name && outs().is_displayed())
    return makeError("the output is binary; redirect it to a file");
  Expected<Compilation> compilation = (*toolchain)->compile(*request);
  if (!compilation)
    return compilation.takeError();
  if (const std::optional<CompileFailure> &failure = compilation->failure) {
    errs() << failure->log
           << formatv("{0}: {1} failed: {2}\n", file, failure->tool,
                      failure->reason);
    return failure->kind == CompileFailure::Kind::Declined ? ExitCannotCheck
                                                           : ExitFinding;
  }
  outs() << compilation->output;
  return ExitNothingFound;
}

} // namespace lanefuzz
