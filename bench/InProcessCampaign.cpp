// Acts as both the scheduler and the worker.

#include "bench/InProcessCampaign.h"

using namespace llvm;

namespace lanefuzz::bench {

static const ExitOnError orExit("lanefuzz-bench: error: ");

static CampaignOptions optionsFor(const BenchSettings &settings) {
  CampaignOptions options = {.flags = {.targets = {settings.target},
                                       .opt = 2,
                                       .selector = Selector::Dag,
                                       .seed = settings.seed},
                             .reduces = false};
  options.createToolchain = [] { return createLinkedToolchain(); };
  options.source.emplace().make =
      [flags = options.flags, scale = settings.scale](
          mlir::MLIRContext &context, const Target &target, uint64_t number) {
        return generateCase(context, flags, target, number, nullptr, scale);
      };
  if (settings.guided || settings.traces)
    options.guidance = Guidance();
  return options;
}

InProcessCampaign::InProcessCampaign(const BenchSettings &settings)
    : mutates(settings.guided), options(optionsFor(settings)), runner(options),
      kept(orExit(KeptCases::open(settings.folder))) {}

ArrayRef<Case> InProcessCampaign::runBatch() {
  double start = runner.secondsSpent();
  programs.clear();
  const Target &target = *options.flags.targets.front();
  uint64_t first = tally.programs;
  Assignment assignment = {&target, first, first + programsPerPipeline};
  if (mutates)
    assignment.parents = orExit(
        kept.chooseParents(randomForMutants(options.flags, target, first)));
  programs = runner.draw(assignment);
  WorkReport report = orExit(runner.check(assignment, programs));
  for (const Candidate &candidate : report.candidates)
    orExit(kept.offer(candidate));
  tally += report.tally;
  seconds += runner.secondsSpent() - start;
  return programs;
}

} // namespace lanefuzz::bench
