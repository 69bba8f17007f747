// Finds the cross-lane operations that lie on a path that only leaves a loop.
//
// Such a path is outside the loop for LLVM. Without convergence tokens, lanes
// that take it in different iterations may run it together, so its results are
// disputed.
//
// Which paths LLVM can see through depends on the optimizer, so this goes by
// what a run shows: an operation counts if it ran in several iterations, and no
// lane that ran it started another iteration. That is conservative: it may
// dispute too much.

#ifndef LANEFUZZ_EXEC_REFERENCE_LOOPEXITS_H
#define LANEFUZZ_EXEC_REFERENCE_LOOPEXITS_H

#include "exec/reference/LaneSet.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace lanefuzz {

class LoopExits {
public:
  void enterLoop(mlir::Operation *loop);
  /// `lanes` start on a region of the innermost loop.
  void enterRegion(mlir::Region &region, const LaneSet &lanes);
  void leaveLoop() { running.pop_back(); }

  void noteCrossLane(mlir::Operation *op, const LaneSet &lanes);

  llvm::DenseSet<mlir::Operation *> operationsOnExitPaths() const;

private:
  struct Visit {
    mlir::Region *region;
    uint64_t firstRound;
    LaneSet::Mask lanes;
  };
  struct RunningLoop {
    mlir::Operation *loop = nullptr;
    mlir::Region *region = nullptr;
    uint64_t round = 0;
    llvm::DenseMap<mlir::Operation *, Visit> visits;
  };
  using LoopAndOperation = std::pair<mlir::Operation *, mlir::Operation *>;

  std::vector<RunningLoop> running;
  llvm::DenseSet<LoopAndOperation> repeated, continued;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_LOOPEXITS_H
