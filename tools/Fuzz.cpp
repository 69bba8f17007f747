// The command `fuzz`: its progress and its exit status.

#include "tools/Fuzz.h"

#include "campaign/Campaign.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "support/Files.h"
#include "tools/Devices.h"
#include "tools/Focus.h"
#include "tools/Interrupt.h"
#include "tools/KernelSeeds.h"
#include "tools/ReviewSummary.h"
#include "tools/StatusFile.h"
#include "tools/SummaryTables.h"
#include "tools/Toolchains.h"
#include "tools/UserFile.h"
#include "triage/Corpus.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace lanefuzz {

namespace {

/// On a terminal one line is drawn again and again. A log gets a line now and
/// then.
class Progress : public CampaignObserver {
public:
  explicit Progress(bool strict) : strict(strict) {}
  ~Progress() override { clearLine(); }

  bool onProgress(const Summary &summary, const FindingStore &store) override {
    if (!atStart)
      atStart = summary.total().programs;
    Clock::time_point now = Clock::now();
    if (now - lastShown >= (onTerminal ? 200ms : 10s)) {
      lastShown = now;
      show(summary.total(), countFindings(store, strict));
    }
    return !interrupted;
  }

  void onNewFinding(const Finding &finding,
                    const FindingStore &store) override {
    if (finding.known)
      return;
    clearLine();
    errs() << formatv(
        "{0} new {1} on {2}: {3}\n", stamp(), verdictName(finding.verdict),
        finding.config.pipeline.target->name, store.folderOf(finding));
  }

private:
  using Clock = std::chrono::steady_clock;

  double elapsed() const {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }
  std::string stamp() const {
    auto seconds = uint64_t(elapsed());
    return formatv("[{0}:{1,0+2}]", seconds / 60, seconds % 60);
  }
  void clearLine() const { errs() << (onTerminal ? "\r\033[K" : ""); }

  void show(const Tally &tally, size_t findings) const {
    std::string line =
        formatv("{0} {1:N} programs, {2:F0}/s, findings: {3} ({4})", stamp(),
                tally.programs, double(tally.programs - *atStart) / elapsed(),
                findings, describeVerdicts(tally));
    clearLine();
    // A line that wraps cannot be drawn over, so wrapping is off meanwhile.
    errs() << (onTerminal ? "\033[?7l" + line + "\033[?7h" : line + "\n");
  }

  bool strict;
  bool onTerminal = sys::Process::StandardErrHasColors();
  Clock::time_point start = Clock::now(), lastShown = start;
  std::optional<uint64_t> atStart;
};

} // namespace

/// Some flags rightly leave many programs undefined, such as an odd --threads.
static constexpr double leastMaxUnchecked = 50;

/// A campaign must not pass by testing nothing.
static Error checkCoverage(const Summary &summary, const Options &options,
                           bool hasFindings) {
  uint64_t checked = 0;
  for (const Target *target : options.flags.targetsOrAll()) {
    Tally tally = summary.targets.at(std::string(target->name));
    uint64_t unsupported = tally.count(Verdict::Unsupported),
             undefined = tally.count(Verdict::Undefined);
    checked += tally.programs - unsupported - undefined;
    // Then the hang is the news.
    if (hasFindings)
      unsupported -= tally.unsupported[skippedAfterHangs];
    auto exceeds = [&](uint64_t count, double percent) {
      return double(count) * 100 > percent * double(tally.programs);
    };
    // GlobalISel is incomplete by design, and one batch can be all of a short
    // campaign. What it declines counts only if the user has chosen it.
    uint64_t counted =
        unsupported - (options.flags.selector ? 0 : tally.declinedByGlobalISel);
    if (exceeds(counted, options.maxUnsupported))
      return errorWithCause(
          Cause::TooManyUnchecked,
          formatv("{0} of {1} programs for {2} are unsupported, which is more "
                  "than --max-unsupported ({3}%)",
                  counted, tally.programs, target->name,
                  options.maxUnsupported));
    if (double limit = std::max(options.maxUnsupported, leastMaxUnchecked);
        exceeds(unsupported + undefined, limit))
      return errorWithCause(
          Cause::TooManyUnchecked,
          formatv("{0} of {1} programs for {2} are undefined or unsupported, "
                  "which is more than {3}%; change the flags, or raise "
                  "--max-unsupported",
                  unsupported + undefined, tally.programs, target->name,
                  limit));
  }
  return checked ? Error::success() : nothingChecked();
}

/// A failure that is found at the end gets this long to be reduced.
static double secondsToFinish(const Options &options) {
  return std::clamp(*options.seconds / 10, 20.0, 120.0);
}

static Error checkTested(const CampaignResult &result, const Options &options,
                         const CampaignOptions &campaign) {
  bool hasFindings = countFindings(result.findings, options.strict);
  if (interrupted)
    return errorWithCause(Cause::Interrupted,
                          "the campaign was interrupted before its end");
  // What a patch has broken is the news, however little else could be checked.
  if (options.hasBaseline && hasFindings)
    return Error::success();
  if (Tally total = result.summary.total();
      campaign.steersByChange() && total.changed == 0 && !hasFindings)
    return errorWithCause(
        Cause::NothingChecked,
        formatv("{0} changes the code of none of {1} programs, so it was not "
                "tested; check the {2}, or run for longer",
                options.hasBaseline ? "the patch" : *campaign.focusedPass,
                total.programs,
                options.hasBaseline
                    ? "paths of both toolchains, narrow the campaign with "
                      "--target, --focus or --seeds, or try --ir llvm"
                    : "flags"));
  return checkCoverage(result.summary, options, hasFindings);
}

CommandResult runPrograms(const Options &options,
                          std::optional<ProgramSource> source,
                          const KnownBugs &known, const ProbedTargets &probed,
                          Steering *steering, std::optional<Guidance> guidance,
                          std::optional<std::string> focusedPass,
                          std::optional<KernelSource> kernels) {
  CampaignOptions campaign = {options.out, options.flags};
  campaign.source = std::move(source);
  campaign.kernels = std::move(kernels);
  if (options.seconds) {
    campaign.time.emplace(*options.seconds);
    campaign.triageDeadline = std::chrono::steady_clock::now() +
                              std::chrono::seconds(int64_t(
                                  *options.seconds + secondsToFinish(options)));
  }
  campaign.hasBaseline = options.hasBaseline;
  campaign.focusedPass = std::move(focusedPass);
  campaign.programs = options.programs;
  campaign.jobs = hardware_concurrency(options.jobs).compute_thread_count();
  campaign.reduces = !options.noTriage;
  campaign.known = &known;
  campaign.steering = steering;
  if (campaign.source)
    campaign.probeCrashes = probed.crashingCases();
  campaign.guidance = std::move(guidance);
  ExitOnError orExit("lanefuzz: error: ", ExitCannotCheck);
  campaign.createToolchain = [&] {
    return orExit(openToolchain(options, /*quiet=*/true));
  };
  for (size_t index = 1; index < options.toolchains.size(); ++index)
    campaign.otherToolchains.emplace_back([&, index] {
      return orExit(createToolchain(options.toolchains[index]));
    });
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  campaign.devices = devices.get();

  catchInterrupts();
  Expected<CampaignResult> result = [&] {
    Progress progress(options.strict);
    return runCampaign(campaign, progress);
  }();
  if (!result)
    return result.takeError();

  if (interrupted)
    outs() << "Interrupted. The same command resumes.\n";
  printTallies(result->summary.targets);
  if (campaign.steersByChange())
    printChanges(result->summary.total(), options.out);
  else if (!interrupted && campaign.source)
    printCoverage(result->summary.targets);
  printFindings(result->findings);
  Error problem = checkTested(*result, options, campaign);
  if (options.hasBaseline)
    if (Error error =
            writeFile(options.out + "/review.md",
                      writeReview(*result, toStringWithoutConsuming(problem),
                                  options.strict)))
      return joinErrors(std::move(error), std::move(problem));
  if (problem)
    return problem;
  return countFindings(result->findings, options.strict) ? ExitFinding
                                                         : ExitNothingFound;
}

/// Gives the plain functions of MLIR, and adds the rest to `kernels`.
static Expected<SeedFiles> loadSeeds(const Options &options,
                                     const Toolchain &toolchain,
                                     std::vector<LoadedKernel> &kernels) {
  Expected<Strings> files = listCorpora(options.seeds);
  if (!files)
    return files.takeError();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  SeedFiles seeds;
  for (const std::string &file : *files) {
    auto warn = [&](StringRef name, StringRef reason) {
      errs() << formatv("lanefuzz: warning: {0}: @{1} is left out as "
                        "unsupported: {2}\n",
                        file, name, reason);
    };
    Expected<CaseFile> loaded =
        loadUserFile(file, options, toolchain, *context);
    if (!loaded)
      return loaded.takeError();
    for (const LoadedCase &source : loaded->functions)
      if (Error error = addSeed(seeds, source, options.flags))
        warn(source.name(), toString(std::move(error)));
    for (LoadedKernel &kernel : loaded->kernels)
      if (kernel.unsupported.empty())
        kernels.push_back(std::move(kernel));
      else
        warn(kernel.program.name, kernel.unsupported);
  }
  if (!options.seeds.empty() && seeds.empty() && kernels.empty())
    return makeError("there is no seed that these targets support");
  return seeds;
}

/// A review needs to know only what the baseline compiles. What the patched
/// build no longer does then shows in the programs.
static Expected<ProbedTargets> probeFor(const Options &options,
                                        const UnderTest &tested) {
  if (!options.hasBaseline)
    return probeTargets(tested.toolchain(), options.flags);
  Expected<ProbedTargets> probed =
      probeTargets(*tested.others().front(), options.flags, ProbeEffort::Least);
  if (!probed)
    return probed;
  for (Probe &each : make_second_range(probed->probes))
    each.crashingCases.clear();
  // Only MLIR makes SPIR-V.
  std::optional<std::string> here = tested.toolchain().toolFolder(),
                             there = tested.others().front()->toolFolder();
  if (here && there && options.flags.targets.empty() &&
      all_of(std::array{"/mlir-opt", "/mlir-translate"}, [&](const char *tool) {
        return sys::fs::equivalent(*here + tool, *there + tool);
      }))
    erase_if(probed->flags.targets,
             [](const Target *target) { return !target->backend().usesLlvm; });
  return probed;
}

/// A `gpu.func` tests little but one operation, so few of them will do.
static unsigned percentOfGpuFuncs(ProgramKinds kinds) {
  return kinds == ProgramKinds::Gpu ? 100 : kinds == ProgramKinds::Both ? 1 : 0;
}

static bool hasOnlyKernels(ProgramKinds kinds) {
  return kinds == ProgramKinds::Llvm || kinds == ProgramKinds::Gpu;
}

Expected<std::optional<KernelSource>>
kernelSourceFor(const Options &options, ProgramKinds kinds,
                const Toolchain &toolchain, ProbedTargets &probed,
                Steering &steering) {
  auto lacksLlvm = [](const Target *target) {
    return !target->backend().usesLlvm;
  };
  std::vector<const Target *> &targets = probed.flags.targets;
  if (hasOnlyKernels(kinds)) {
    if (auto named = find_if(options.flags.targets, lacksLlvm);
        named != options.flags.targets.end())
      return makeError(
          "{0} does not go through LLVM IR; leave it out, or use --ir mlir",
          (*named)->name);
    erase_if(targets, lacksLlvm);
    if (targets.empty())
      return makeError(
          "{0} has no target that goes through LLVM IR; use --ir mlir",
          toolchain.describe());
  }
  bool hasRoom = options.flags.threads.value_or(0) <= maxGeneratedThreads;
  if (!hasRoom &&
      options.kinds.value_or(ProgramKinds::Mlir) != ProgramKinds::Mlir)
    return makeError("a generated kernel has at most {0} threads; lower "
                     "--threads, or use --ir mlir",
                     maxGeneratedThreads);
  if (kinds == ProgramKinds::Mlir || !hasRoom || all_of(targets, lacksLlvm))
    return std::nullopt;
  PartialKernelConfig flags = {probed.flags};
  if (options.noOpt)
    flags.runsOpt = false;
  std::vector<unsigned> version = numbersOf(toolchain.version());
  return generatedKernels(flags,
                          {probed.supportedOps(), version.empty()
                                                      ? LLVM_VERSION_MAJOR
                                                      : version.front()},
                          &steering, percentOfGpuFuncs(kinds));
}

/// `--programs` has always named the programs that `gen` prints, and the other
/// flags are about MLIR or steer by mutating it.
static ProgramKinds defaultKinds(const Options &options) {
  return options.programs || options.guided || options.focus ||
                 options.hasBaseline || options.flags.mlirArgs
             ? ProgramKinds::Mlir
             : ProgramKinds::Both;
}

CommandResult runFuzz(const Options &given) {
  ProgramKinds kinds = given.kinds.value_or(defaultKinds(given));
  if (kinds != ProgramKinds::Mlir && given.focus)
    return makeError("--focus aims only programs in MLIR; leave out --ir");
  if (hasOnlyKernels(kinds) && given.guided)
    return makeError("--guided mutates only programs in MLIR; use --ir both");
  auto start = std::chrono::steady_clock::now();
  Expected<UnderTest> tested = openUnderTest(given);
  if (!tested)
    return tested.takeError();
  Toolchain &toolchain = tested->toolchain();
  Expected<ProbedTargets> probed = probeFor(given, *tested);
  if (!probed)
    return probed.takeError();
  Focus focus;
  if (given.focus)
    if (Error error =
            findFocus(*given.focus, toolchain, *probed).moveInto(focus))
      return error;
  Steering steering(tested->known);
  auto kernelSource =
      kernelSourceFor(given, kinds, toolchain, *probed, steering);
  if (!kernelSource)
    return kernelSource.takeError();
  Options options = given;
  options.flags = probed->flags;
  if (!options.seconds && !options.programs)
    options.seconds = 600;
  // The probe counts toward the time, as long as half of it is left.
  if (std::chrono::duration<double> spent =
          std::chrono::steady_clock::now() - start;
      options.seconds)
    *options.seconds -= std::min(spent.count(), *options.seconds / 2);

  std::vector<LoadedKernel> kernels;
  Expected<SeedFiles> seeds = loadSeeds(given, toolchain, kernels);
  if (!seeds)
    return seeds.takeError();
  if (!kernels.empty())
    if (Error error = fuzzKernels(std::move(kernels), *tested, options))
      return error;
  std::optional<Guidance> guidance;
  if (options.guided || !seeds->empty() || options.hasBaseline || focus.pass)
    guidance = {probed->supportedOps(), std::move(*seeds)};
  std::optional<ProgramSource> source;
  if (!hasOnlyKernels(kinds))
    source = generatedPrograms(options.flags, probed->supportedOps(), &steering,
                               focus.rows);
  return runPrograms(options, std::move(source), tested->known, *probed,
                     &steering, std::move(guidance), focus.pass,
                     std::move(*kernelSource));
}

} // namespace lanefuzz
