// The command `run`: one launch of a user's kernel, with all checks on.

#include "lowering/backends/Descriptor.h"
#include "support/Error.h"
#include "tools/run/OnDevices.h"
#include "tools/run/Progress.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace lanefuzz {

static Expected<TypedLaunch> prepareLaunch(const KernelFile &file,
                                           ArrayRef<KernelSignature> kernels,
                                           const Options &options) {
  Strings names;
  for (const KernelSignature &kernel : kernels)
    names.push_back(kernel.name);
  LaunchFlags flags = options.launch;
  Expected<size_t> index =
      chooseKernel(names, file.kernel ? file.kernel : flags.kernel);
  if (!index)
    return index.takeError();
  if (!flags.threads)
    flags.threads = file.threads;
  Expected<TypedLaunch> typed = readLaunch(flags, kernels[*index]);
  if (!typed)
    return typed;

  Launch &launch = typed->launch;
  launch.garbageSeed = options.flags.seed.value_or(0);
  launch.instructionBudget = UINT64_MAX;
  launch.workgroupBudget = options.maxInstructions;
  launch.checksRaces = !options.noRaces;
  launch.checksOverreads = true;
  launch.jobs = hardware_concurrency(options.jobs).compute_thread_count();
  return typed;
}

/// Reads --expect and creates --out, so that neither fails after a long run.
static Expected<ExpectedBuffers> prepareFolders(const TypedLaunch &typed,
                                                const Options &options) {
  ExpectedBuffers expected;
  if (options.expect) {
    if (sys::fs::equivalent(*options.expect, options.out))
      return makeError("--out would write over the files of --expect; give it "
                       "another folder");
    if (Error error = readExpected(*options.expect, typed).moveInto(expected))
      return error;
  }
  expected.tolerance = {options.rtol, options.atol};
  Strings inputs = typed.files;
  append_range(inputs, expected.files);
  if (!options.out.empty())
    if (Error error = prepareOutput(options.out, typed, inputs))
      return error;
  return expected;
}

static bool isSame(const LaunchResult &one, const LaunchResult &two) {
  return one.status == two.status &&
         llvm::equal(one.arguments, two.arguments,
                     [](const Argument &first, const Argument &second) {
                       return first.bytes == second.bytes;
                     });
}

/// The unverified rules whose alternative changes the result. Mostly there is
/// none, which one run with all the alternatives shows.
static UnverifiedRules findDecisiveRules(Executor &emulator, Launch launch,
                                         const LaunchResult &result,
                                         const Options &options) {
  launch.checksRaces = false;
  auto runWith = [&](UnverifiedRules rules) {
    launch.alternativeRules = std::move(rules);
    return runWithProgress(emulator, launch, "trying unverified rules",
                           options);
  };
  if (isSame(runWith(result.rulesUsed), result))
    return {};
  LaunchResult usual = runWith({});
  // On several cores, atomics may come in another order each time.
  if (!isSame(usual, result)) {
    launch.jobs = 1;
    usual = runWith({});
    if (isSame(runWith(result.rulesUsed), usual))
      return {};
  }
  UnverifiedRules decisive;
  if (result.rulesUsed.size() > 1)
    for (const std::string &rule : result.rulesUsed)
      if (!isSame(runWith({rule}), usual))
        decisive.insert(rule);
  return decisive.empty() ? result.rulesUsed : decisive;
}

static CommandResult runLaunch(const KernelFile &file, Executor &emulator,
                               TypedLaunch &typed, const Options &options) {
  Expected<ExpectedBuffers> expected = prepareFolders(typed, options);
  if (!expected)
    return expected.takeError();
  LaunchResult result =
      runWithProgress(emulator, typed.launch, "running", options);
  RunReport report{typed.launch.kernel, file.target, outcomeOf(result),
                   result.races};
  RunOutcome &outcome = report.outcome;
  if (!options.out.empty() && outcome.status != RunStatus::Unsupported)
    if (Error error = writeBuffers(options.out, typed, result.arguments))
      return error;

  if (outcome.status == RunStatus::Hang)
    outcome.reason += "; if the kernel needs more, raise --max-instructions";
  if (outcome.status == RunStatus::Finished) {
    if (std::optional<std::string> miss = expected->compare(result.arguments))
      outcome = {RunStatus::Differs, *miss};
    if (!result.rulesUsed.empty())
      report.rules = findDecisiveRules(emulator, typed.launch, result, options);
    runOnDevices(file, typed, result.arguments, *expected, options, report);
  }
  printReport(report, options.json);
  return exitStatusOf(outcome.status);
}

CommandResult runKernel(const Options &options) {
  Expected<KernelFile> file = loadKernelFile(options);
  if (!file)
    return file.takeError();
  auto emulator = createEmulator(*file->target, file->binary);
  if (!emulator)
    return createFileError(options.files.front(), emulator.takeError());
  std::vector<KernelSignature> kernels = (*emulator)->kernels();
  if (options.listKernels) {
    printKernels(kernels, *file->target, options.json);
    return ExitNothingFound;
  }
  Expected<TypedLaunch> typed = prepareLaunch(*file, kernels, options);
  if (!typed)
    return typed.takeError();
  return runLaunch(*file, **emulator, *typed, options);
}

} // namespace lanefuzz
