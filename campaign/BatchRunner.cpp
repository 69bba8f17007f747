// Draws, judges and triages one batch after another.

#include "campaign/BatchRunner.h"

#include "guidance/MutantSource.h"
#include "ir/Context.h"
#include "oracle/Stopwatch.h"
#include "report/ReproFiles.h"
#include "triage/Known.h"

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
                                         uint64_t number,
                                         const KnownFindings *known) {
  for (unsigned attempt : seq(mutantsPerPlace))
    if (std::optional<Case> mutant = mutantSource.mutant(number, attempt);
        !mutant || !known || !known->avoids(*mutant))
      return mutant;
  return std::nullopt;
}

std::vector<Case> BatchRunner::draw(const Assignment &assignment) {
  if (assignments++ % assignmentsPerContext == 0)
    context = createContext();
  drawing = {};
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
    if (mutantSource && isPlaceOfMutant(number))
      program = timed(times, "mutate", [&] {
        return steeredMutant(*mutantSource, number, options.known);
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
  return programs;
}

/// Without triage only the smallest case of a signature is saved, and the rest
/// are counted. To judge each of those again would cost a quarter of the run.
Error BatchRunner::confirmIfReported(const Case &program, Outcome &outcome) {
  unsigned size = program.countOperations();
  auto best = [&]() -> unsigned & {
    return smallest
        .try_emplace(unreducedSignatureOf({program.clone(), outcome}), UINT_MAX)
        .first->second;
  };
  if (outcome.verdict == Verdict::Agree ||
      (outcome.verdict < Verdict::Agree && best() <= size))
    return Error::success();
  Expected<std::vector<Outcome>> alone =
      oracle.judge(program, {.traces = options.guidance.has_value()});
  if (!alone)
    return alone.takeError();
  outcome = std::move(alone->front());
  if (outcome.verdict < Verdict::Agree)
    best() = std::min(best(), size);
  return Error::success();
}

Expected<WorkReport> BatchRunner::check(const Assignment &assignment,
                                        ArrayRef<Case> programs) {
  Expected<std::vector<Outcome>> outcomes = oracle.judge(
      programs,
      {.verify =
           assignment.first / programsPerPipeline % batchesPerVerified == 0,
       .confirm = options.reduces,
       .traces = options.guidance.has_value()});
  if (!outcomes)
    return outcomes.takeError();
  if (!options.reduces)
    for (auto [program, outcome] : zip_equal(programs, *outcomes))
      if (Error error = confirmIfReported(program, outcome))
        return error;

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
