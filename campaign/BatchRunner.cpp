// Draws, judges and triages one batch after another.

#include "campaign/BatchRunner.h"

#include "campaign/ChangedCode.h"
#include "exec/device/DevicePool.h"
#include "guidance/MutantSource.h"
#include "ir/Context.h"
#include "oracle/Stopwatch.h"
#include "report/ReproFiles.h"

using namespace llvm;

namespace lanefuzz {

/// An MLIR context never frees its attributes, so it is replaced after this
/// many assignments.
static constexpr unsigned assignmentsPerContext = 50;

/// Verifying the output triples the time of a compilation, so only one batch in
/// this many is verified, and whatever is reported.
static constexpr unsigned batchesPerVerified = 16;
/// A patch is more likely than a release to upset the verifier.
static constexpr unsigned batchesPerVerifiedInReview = 4;

/// The most changed programs of a target that are kept as parents, of the
/// generated ones and of the mutants each.
static constexpr unsigned changedParents = 256;

/// After this many that lead to known findings, a generated program will do.
static constexpr unsigned mutantsPerPlace = 4;

BatchRunner::BatchRunner(const CampaignOptions &options)
    : options(options), toolchain(options.createToolchain()),
      others(
          map_range(options.otherToolchains,
                    [](const ToolchainFactory &create) { return create(); })),
      oracle(*toolchain, options.devices),
      triager(oracle, *toolchain,
              {.reduce = {options.flags},
               .reduces = options.reduces,
               .addReport = addReproFiles,
               .known = options.known,
               .others = others,
               .baseline = options.hasBaseline ? others.front().get() : nullptr,
               .deadline = options.triageDeadline}) {
  if (options.hasBaseline)
    baseline.emplace(*others.front());
}

double BatchRunner::secondsSpent() const {
  return cpuSeconds() + oracle.compilerSeconds();
}

static std::optional<Case> steeredMutant(MutantSource &mutantSource,
                                         uint64_t number, Steering *steering) {
  for (unsigned attempt : seq(mutantsPerPlace))
    if (std::optional<Case> mutant = mutantSource.mutant(number, attempt);
        !mutant || !steering || !steering->removes(*mutant))
      return mutant;
  return std::nullopt;
}

std::vector<Case> BatchRunner::loadProbeCrashes(const Assignment &assignment) {
  std::vector<Case> programs;
  for (uint64_t number : seq(assignment.first, assignment.end)) {
    StringRef text = options.probeCrashes.at(assignment.target)[number];
    std::vector<LoadedCase> cases =
        cantFail(loadCases({text, "probe"}, {}, *context));
    programs.push_back(
        cases.front().in(cases.front().config.simplest(*assignment.target)));
  }
  return programs;
}

std::vector<Case> BatchRunner::draw(const Assignment &assignment) {
  if (assignments++ % assignmentsPerContext == 0)
    context = createContext();
  drawing = {};
  if (assignment.isOfProbe)
    return loadProbeCrashes(assignment);
  CpuTimes &times = drawing.cpuSeconds;
  std::optional<MutantSource> mutantSource;
  if (options.guidance)
    mutantSource.emplace(timed(times, "mutate", [&] {
      return MutantSource(*context, assignment.parents, options.flags,
                          options.guidance->supportedOps);
    }));

  if (mutantSource)
    mutantSource->staysClose = options.steersByChange();

  std::vector<Case> programs;
  for (uint64_t number : seq(assignment.first, assignment.end)) {
    std::optional<Case> program;
    if (mutantSource && (mutantSource->staysClose || isMutantSlot(number)))
      program = timed(times, "mutate", [&] {
        return steeredMutant(*mutantSource, number, options.steering);
      });
    drawing.guidance.mutants += program.has_value();
    programs.push_back(
        program ? std::move(*program) : timed(times, "generate", [&] {
          return options.source->make(*context, *assignment.target, number);
        }));
  }
  if (mutantSource) {
    drawing.guidance.vetted = mutantSource->counts.made;
    drawing.guidance.undefined = mutantSource->counts.undefined;
  }
  if (options.steering)
    drawing.removed = options.steering->takeRemoved();
  return programs;
}

/// Without triage only the smallest case of a signature is saved, and the rest
/// are counted. To judge each of those again would cost a quarter of the run.
bool BatchRunner::needsConfirming(const Case &program, const Outcome &outcome) {
  if (outcome.verdict == Verdict::Agree || outcome.intermittent ||
      outcome.isCompilerHang() || outcome.reason == skippedAfterHangs)
    return false;
  auto best = smallest.find(unreducedSignatureOf({program.clone(), outcome}));
  return (options.reduces && !triager.isOutOfTime()) ||
         best == smallest.end() || program.countOperations() < best->second;
}

/// Judges a case again, alone and verified. If its failure is gone then, the
/// whole batch is judged again into `inBatch`.
Error BatchRunner::confirm(ArrayRef<Case> batch, size_t index, Outcome &outcome,
                           std::vector<Outcome> &inBatch) {
  const Case &program = batch[index];
  bool traces = options.guidance && !options.steersByChange();
  Expected<std::vector<Outcome>> alone =
      oracle.judge(program, {.traces = traces});
  if (!alone)
    return alone.takeError();
  if (!isFinding(outcome.verdict) || isFinding(alone->front().verdict)) {
    outcome = std::move(alone->front());
    if (outcome.verdict < Verdict::Agree) {
      unsigned &best =
          smallest
              .try_emplace(unreducedSignatureOf({program.clone(), outcome}),
                           UINT_MAX)
              .first->second;
      best = std::min(best, program.countOperations());
    }
    return Error::success();
  }

  if (inBatch.empty())
    if (Error error = oracle.judge(batch, {.verify = false, .confirm = false})
                          .moveInto(inBatch))
      return error;
  auto programs = to_vector(make_pointer_range(batch));
  markIntermittent(
      outcome, batch.size() > 1 && inBatch[index].verdict == outcome.verdict,
      programs, toolchain->wrap(programs));
  return Error::success();
}

static void addTimes(CpuTimes &sums, const CpuTimes &more) {
  for (const auto &[stage, seconds] : more)
    sums[stage] += seconds;
}

/// For an outcome that has been confirmed, and so verified.
Expected<bool> BatchRunner::isOldFailure(const Case &program,
                                         const Outcome &outcome) {
  if (!baseline || outcome.verdict >= Verdict::Agree)
    return false;
  Expected<std::vector<Outcome>> there =
      Oracle(*others.front(), options.devices).judge(program);
  if (!there)
    return there.takeError();
  return baselineFailsToo(outcome, there->front());
}

/// Gives a program its final outcome, and a finding if it fails.
Error BatchRunner::finishProgram(ArrayRef<Case> batch, size_t index,
                                 Outcome &outcome,
                                 std::vector<Outcome> &inBatch,
                                 WorkReport &report) {
  const Case &program = batch[index];
  CpuTimes &times = report.tally.cpuSeconds;
  auto triage = [&](auto work) {
    addTimes(times, oracle.takeCpuTimes());
    double start = secondsSpent();
    Error error = work();
    times["triage"] += secondsSpent() - start;
    oracle.takeCpuTimes();
    return error;
  };

  std::optional<Finding> finding;
  auto examineRepeat = [&] {
    return triager.examineRepeat({program.clone(), outcome}).moveInto(finding);
  };
  if (outcome.verdict < Verdict::Agree)
    if (Error error = triage(examineRepeat))
      return error;
  if (!finding && needsConfirming(program, outcome)) {
    std::string before = outcome.reason;
    if (Error error = confirm(batch, index, outcome, inBatch))
      return error;
    Expected<bool> isOld = isOldFailure(program, outcome);
    if (!isOld)
      return isOld.takeError();
    if (*isOld)
      finding = describeBaselineFailure({program.clone(), outcome});
    // A verifier can have seen the cause.
    if (!finding && outcome.verdict < Verdict::Agree &&
        outcome.reason != before)
      if (Error error = triage(examineRepeat))
        return error;
  }
  if (!finding && outcome.verdict < Verdict::Agree)
    if (Error error = triage([&] {
          return triager.examine({program.clone(), outcome}).moveInto(finding);
        }))
      return error;
  if (finding)
    report.findings.push_back(std::move(*finding));
  return Error::success();
}

void BatchRunner::offerAsParent(const Case &program, ArrayRef<Feature> features,
                                WorkReport &report) {
  std::vector<Feature> added =
      seen[program.config.pipeline.target].add(features);
  if (!added.empty())
    report.candidates.push_back({program.print(), std::move(added)});
}

Error BatchRunner::checkAll(ArrayRef<Case> programs, bool verify,
                            WorkReport &report) {
  Expected<std::vector<Outcome>> outcomes =
      oracle.judge(programs, {.verify = verify,
                              .confirm = false,
                              .traces = options.guidance.has_value()});
  if (!outcomes)
    return outcomes.takeError();
  std::vector<Outcome> inBatch;
  for (auto [index, program, outcome] : enumerate(programs, *outcomes)) {
    if (Error error = finishProgram(programs, index, outcome, inBatch, report))
      return error;
    report.tally.add(program, outcome);
    // The mutants of a case that fails would mostly fail in the same way.
    if (outcome.verdict == Verdict::Agree)
      offerAsParent(program, outcome.features, report);
  }
  return Error::success();
}

void noteDifference(const Outcome &outcome, const Outcome &onBaseline,
                    const std::string &fileName,
                    function_ref<std::string()> print, WorkReport &report) {
  if (outcome.verdict == Verdict::Agree && isFinding(onBaseline.verdict)) {
    ++report.tally.fixed[verdictName(onBaseline.verdict).str()];
    report.fixed[fileName] = print();
  }
  if (!wasChecked(outcome.verdict) && onBaseline.verdict == Verdict::Agree)
    ++report.tally.lost[json::fixUTF8(outcome.reason)];
}

Error BatchRunner::checkChanged(ArrayRef<Case> programs, bool verify,
                                WorkReport &report) {
  auto all = findChanges(programs, oracle, baseline ? &*baseline : nullptr,
                         options.focusedPass, verify);
  if (!all)
    return all.takeError();
  Tally &tally = report.tally;
  std::vector<Outcome> inBatch;
  for (auto [index, program, compared] : enumerate(programs, *all)) {
    tally.changed += compared.isChanged;
    if (!compared.outcome) {
      ++tally.programs;
      ++tally.unchanged;
      continue;
    }
    Outcome &outcome = *compared.outcome;
    const std::optional<Outcome> &before = compared.onBaseline;
    if (outcome.verdict == Verdict::Agree && options.devices &&
        !options.devices->scan(*program.config.pipeline.target)
             .accepted.empty()) {
      auto withDevices = oracle.judge(program, {.verify = false});
      if (!withDevices)
        return withDevices.takeError();
      outcome = std::move(withDevices->front());
    }
    if (outcome.verdict < Verdict::Agree && before &&
        baselineFailsToo(outcome, *before))
      report.findings.push_back(
          describeBaselineFailure({program.clone(), outcome}));
    else if (Error error =
                 finishProgram(programs, index, outcome, inBatch, report))
      return error;
    tally.add(program, outcome);
    if (before)
      noteDifference(
          outcome, *before, (program.function().getName() + ".mlir").str(),
          [&, index = index] { return programs[index].print(); }, report);
    // An old failure in a parent would hide what the patch does to its mutants.
    if (compared.isWanted && before.value_or(outcome).verdict == Verdict::Agree)
      offerAsParent(program,
                    featureOf({tally.guidance.mutants != 0,
                               compared.digest % changedParents}),
                    report);
  }
  if (baseline)
    for (const auto &[stage, seconds] : baseline->takeCpuTimes())
      tally.cpuSeconds["baseline"] += seconds;
  return Error::success();
}

Expected<WorkReport> BatchRunner::check(const Assignment &assignment,
                                        ArrayRef<Case> programs) {
  for (const std::string &bug : assignment.reducedBugs)
    triager.trust(bug);
  WorkReport report = {std::move(drawing)};
  report.tally.cpuSeconds["triage"] = 0;
  uint64_t batch = assignment.first / programsPerPipeline;
  if (Error error =
          options.steersByChange()
              ? checkChanged(programs, batch % batchesPerVerifiedInReview == 1,
                             report)
              : checkAll(programs, batch % batchesPerVerified == 0, report))
    return error;
  addTimes(report.tally.cpuSeconds, oracle.takeCpuTimes());
  // Otherwise even a constant counts as never having compiled, and the next
  // batch is compiled case by case.
  if (assignment.isOfProbe)
    oracle.forgetHistory();
  return report;
}

} // namespace lanefuzz
