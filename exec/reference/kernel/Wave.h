// One wave of a kernel: its calls, which of its lanes run together, and its
// barriers.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_WAVE_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_WAVE_H

#include "exec/reference/kernel/Step.h"

namespace lanefuzz::kernelref {

/// A bit for each lane.
using Mask = uint64_t;

inline Mask maskOf(const LaneSet &lanes) { return lanes.bitsFrom(0, maxLanes); }
LaneSet lanesOf(Mask mask);

class Wave {
public:
  Wave(Execution &execution, unsigned numberInGroup);

  /// Runs until it ends, waits at a barrier or has had its turn. Returns
  /// whether it ran any instruction.
  bool takeTurn();
  bool isFinished() const { return frames.empty(); }
  /// The instruction that it is at.
  const llvm::Instruction &current() const { return *frames.back().next; }

  Index3 threadOf(unsigned lane) const;
  /// The lanes that hold a thread, less those that have only to return from the
  /// kernel.
  LaneSet liveLanes() const;
  /// Whether every reading of LLVM's rules has just the active lanes run the
  /// current instruction together.
  bool isConvergenceAgreed() const;

  /// The two halves of the workgroup's barrier. A step whose wait fails is
  /// taken again later.
  void arriveAtBarrier(const Step &step);
  bool waitAtBarrier();
  /// Both halves. Returns whether the wave has passed.
  bool passBarrier(const Step &step);
  /// Orders the accesses of these lanes among themselves.
  void synchronize(const Step &step, const LaneSet &lanes);

  const unsigned numberInGroup;
  const LaneSet present;
  WaveOrder order;
  uint64_t steps = 0;
  bool hasArrived = false;

private:
  /// Lanes that went one way at a divergent branch. A compiler that joins lanes
  /// only at post-dominators keeps just these together until `join`.
  struct Split {
    const llvm::BasicBlock *join;
    Mask lanes, together;
  };
  /// Lanes behind a branch that another execution may take another way.
  struct Guess {
    const BranchRegion *region;
    Mask lanes;
  };
  struct Frame {
    FunctionInfo *info;
    std::unique_ptr<Row[], decltype(&free)> rows;
    Mask entered;
    bool isEntryAgreed;
    /// The lanes that wait, by the position of their block.
    std::map<unsigned, Mask> waiting;
    LaneSet running;
    llvm::BasicBlock::const_iterator next;
    /// The running lanes that have yet to run `next`.
    Mask pending = 0;
    std::vector<Split> splits;
    std::vector<Guess> guesses;
    std::vector<uint64_t> stackSlots;
  };

  Values valuesOf(const llvm::Value &value, const Frame &frame);
  Values valuesOf(const llvm::Value &value) {
    return valuesOf(value, frames.back());
  }
  Frame &enter(const llvm::Function &function, Mask lanes, bool isAgreed);
  void runInstruction();
  Mask lanesWithOneToken(const llvm::Instruction &instruction);
  void runPlain(Step &step);
  void runInWholeWave(Step &step);
  void trace(const Step &step);

  // In Calls.cpp.
  void allocate(Step &step);
  Scalar addStackSlot(const llvm::Value &pointer, uint64_t size,
                      llvm::Align alignment);
  /// Returns the lanes that it has dealt with.
  Mask call(Step &step);
  /// Points a `byval` argument at a copy of its own in each lane.
  void copyToStack(const llvm::Argument &parameter, const LaneSet &lanes);
  static void finishCall(Step &step);
  void leave(Step &step);

  // In Branches.cpp.
  void branch(Step &step);
  void takeEdge(const llvm::BasicBlock *from, const llvm::BasicBlock *to,
                Mask lanes);
  void guess(const llvm::BasicBlock *block, Mask lanes);
  void clobber(const llvm::Instruction &write, const BranchRegion &region,
               const LaneSet &lanes);
  void blur(Values values, Mask lanes);

  Execution &execution;
  std::deque<Frame> frames;
  llvm::DenseMap<const llvm::Value *, Evaluator> intrinsics;
  bool isBlocked = false;
  uint64_t awaitedBarrier = 0;
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_WAVE_H
