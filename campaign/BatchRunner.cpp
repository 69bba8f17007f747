// Draws, judges and triages one batch after another.

#include "campaign/BatchRunner.h"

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

/// After this many that lead to known findings, a generated program will do.
static constexpr unsigned mutantsPerPlace = 4;

BatchRunner::BatchRunner(const CampaignOptions &options)
    : options(options), toolchain(options.createToolchain()),
      others(
          map_range(options.otherToolchains,
                    [](const ToolchainFactory &create) { return create(); })),
      oracle(*toolchain, options.devices), triager(oracle, *toolchain,
                                                   {.reduce = {options.flags},
                                                    .reduces = options.reduces,
                                                    .addReport = addReproFiles,
                                                    .known = options.known,
                                                    .others = others}) {}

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

  std::vector<Case> programs;
  for (uint64_t number : seq(assignment.first, assignment.end)) {
    std::optional<Case> program;
    if (mutantSource && isMutantSlot(number))
      program = timed(times, "mutate", [&] {
        return steeredMutant(*mutantSource, number, options.steering);
      });
    drawing.guidance.mutants += program.has_value();
    programs.push_back(
        program ? std::move(*program) : timed(times, "generate", [&] {
          return options.source.make(*context, *assignment.target, number);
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
/// Returns false if a failure is gone when its case is alone.
Expected<bool> BatchRunner::confirmIfReported(const Case &program,
                                              Outcome &outcome) {
  unsigned size = program.countOperations();
  auto best = [&]() -> unsigned & {
    return smallest
        .try_emplace(unreducedSignatureOf({program.clone(), outcome}), UINT_MAX)
        .first->second;
  };
  if (outcome.verdict == Verdict::Agree || outcome.intermittent ||
      outcome.isCompilerHang() || outcome.reason == skippedAfterHangs ||
      (outcome.verdict < Verdict::Agree && best() <= size))
    return true;
  Expected<std::vector<Outcome>> alone =
      oracle.judge(program, {.traces = options.guidance.has_value()});
  if (!alone)
    return alone.takeError();
  if (isFinding(outcome.verdict) && !isFinding(alone->front().verdict))
    return false;
  outcome = std::move(alone->front());
  if (outcome.verdict < Verdict::Agree)
    best() = std::min(best(), size);
  return true;
}

Expected<std::vector<Outcome>> BatchRunner::judge(ArrayRef<Case> programs,
                                                  bool verify) {
  JudgeOptions judgeOptions = {.verify = verify,
                               .confirm = options.reduces,
                               .traces = options.guidance.has_value()};
  Expected<std::vector<Outcome>> outcomes =
      oracle.judge(programs, judgeOptions);
  if (!outcomes || options.reduces)
    return outcomes;
  // The oracle finds out whether such a failure needs its batch.
  judgeOptions.confirm = true;
  std::vector<Outcome> confirmed;
  for (auto [index, outcome] : enumerate(*outcomes)) {
    Expected<bool> holds = confirmIfReported(programs[index], outcome);
    if (!holds)
      return holds.takeError();
    if (*holds)
      continue;
    if (confirmed.empty())
      if (Error error =
              oracle.judge(programs, judgeOptions).moveInto(confirmed))
        return error;
    auto batch = to_vector(make_pointer_range(programs));
    if (isFinding(confirmed[index].verdict))
      outcome = confirmed[index];
    else
      markIntermittent(outcome, /*repeatsInBatch=*/false, batch,
                       toolchain->wrap(batch));
  }
  return outcomes;
}

Expected<WorkReport> BatchRunner::check(const Assignment &assignment,
                                        ArrayRef<Case> programs) {
  Expected<std::vector<Outcome>> outcomes =
      judge(programs,
            assignment.first / programsPerPipeline % batchesPerVerified == 0);
  if (!outcomes)
    return outcomes.takeError();

  WorkReport report = {std::move(drawing)};
  CpuTimes &times = report.tally.cpuSeconds;
  times.merge(oracle.takeCpuTimes());
  double start = secondsSpent();
  for (auto [program, outcome] : zip_equal(programs, *outcomes)) {
    report.tally.add(program, outcome);
    if (outcome.verdict < Verdict::Agree) {
      if (Error error = triager.examine({program.clone(), std::move(outcome)})
                            .moveInto(report.findings.emplace_back()))
        return error;
    } else if (outcome.verdict == Verdict::Agree) {
      // The mutants of a case that fails would mostly fail in the same way.
      std::vector<Feature> added =
          seen[assignment.target].add(outcome.features);
      if (!added.empty())
        report.candidates.push_back({program.print(), std::move(added)});
    }
  }
  times["triage"] = secondsSpent() - start;
  oracle.takeCpuTimes();
  return report;
}

} // namespace lanefuzz
