// Follows which lanes go on with a loop after a cross-lane operation.

#include "exec/reference/LoopExits.h"

using namespace mlir;

namespace lanefuzz {

void LoopExits::enterLoop(Operation *loop) {
  running.emplace_back().loop = loop;
}

void LoopExits::enterRegion(Region &region, const LaneSet &lanes) {
  RunningLoop &innermost = running.back();
  innermost.region = &region;
  ++innermost.round;
  for (const auto &[op, visit] : innermost.visits)
    if (visit.region == &region && (visit.lanes & lanes.mask()).any())
      continued.insert({innermost.loop, op});
}

void LoopExits::noteCrossLane(Operation *op, const LaneSet &lanes) {
  for (RunningLoop &outer : running) {
    Visit &visit =
        outer.visits.insert({op, {outer.region, outer.round}}).first->second;
    visit.lanes |= lanes.mask();
    if (visit.firstRound != outer.round)
      repeated.insert({outer.loop, op});
  }
}

DenseSet<Operation *> LoopExits::operationsOnExitPaths() const {
  DenseSet<Operation *> operations;
  for (const LoopAndOperation &pair : repeated)
    if (!continued.contains(pair))
      operations.insert(pair.second);
  return operations;
}

} // namespace lanefuzz
