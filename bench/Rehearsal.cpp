// Does the parts of both the scheduler and the worker.

#include "bench/Rehearsal.h"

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

Rehearsal::Rehearsal(const Setting &setting)
    : mutates(setting.guided), options(optionsFor(setting)), labour(options),
      kept(orExit(KeptCases::open(setting.folder))) {}

ArrayRef<Case> Rehearsal::runBatch() {
  double start = labour.secondsSpent();
  programs.clear();
  const Target &target = *options.flags.targets.front();
  uint64_t first = tally.programs;
  Assignment assignment = {&target, first, first + programsPerPipeline};
  if (mutates)
    assignment.parents = orExit(
        kept.chooseParents(randomForMutants(options.flags, target, first)));
  programs = labour.draw(assignment);
  WorkReport report = orExit(labour.check(assignment, programs));
  for (const Candidate &candidate : report.candidates)
    orExit(kept.offer(candidate));
  tally += report.tally;
  seconds += labour.secondsSpent() - start;
  return programs;
}

} // namespace lanefuzz::bench
