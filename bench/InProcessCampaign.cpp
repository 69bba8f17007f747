// Acts as both the scheduler and the worker.

#include "bench/InProcessCampaign.h"

using namespace llvm;

namespace lanefuzz::bench {

static const ExitOnError orExit("lanefuzz-bench: error: ");

static CampaignOptions optionsFor(const Setting &setting) {
  CampaignOptions options = {.flags = {.targets = {setting.target},
                                       .opt = 2,
                                       .selector = Selector::Dag,
                                       .seed = setting.seed},
                             .reduces = false};
  options.createToolchain = [] { return createLinkedToolchain(); };
  options.source.make = [flags = options.flags, scale = setting.scale](
                            mlir::MLIRContext &context, const Target &target,
                            uint64_t number) {
    return generateCase(context, flags, target, number, nullptr, scale);
  };
  if (setting.guided || setting.traces)
    options.guidance = Guidance();
  return options;
}

InProcessCampaign::InProcessCampaign(const Setting &setting)
    : mutates(setting.guided), options(optionsFor(setting)), runner(options),
      kept(orExit(KeptCases::open(setting.folder))) {}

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
