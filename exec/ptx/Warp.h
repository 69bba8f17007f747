// The threads of a warp, each with its own program counter.

#ifndef LANEFUZZ_EXEC_PTX_WARP_H
#define LANEFUZZ_EXEC_PTX_WARP_H

#include "exec/common/Scheduler.h"
#include "exec/ptx/Thread.h"

namespace lanefuzz::ptx {

class Barriers;

/// Nothing promises that threads run in step, so here they never do: each runs
/// alone until it waits, spins or exits, in an order that depends on the seed.
class Warp {
public:
  Warp(Workgroup &workgroup, Block &block, Barriers &barriers,
       unsigned firstThread);

  Waves::Turn run(uint64_t limit);
  /// Of a thread that has not exited.
  Site site() const;

  /// These waiting lanes go on.
  void resume(LaneMask lanes);
  /// Tells the race detector that these lanes have met.
  void meet(LaneMask lanes, bool ordersMemory);

  std::vector<Thread> threads;

private:
  bool runPass(uint64_t &left);
  uint64_t advance(Thread &thread, uint64_t limit);
  void traceOnce(const Thread &thread);
  void trace(const Instruction &instruction, LaneMask lanes);
  void settle();
  void completeSyncs();
  void completeActivemask();
  void completeExchange(LaneMask present, LaneMask exited);
  LaneMask &lanesIn(Thread::State state) { return byState[unsigned(state)]; }

  Workgroup &workgroup;
  Barriers &barriers;
  const Instruction *code;
  const LaneMask existing;
  /// Those of the kernel, for one thread after another.
  std::vector<uint64_t> registers;
  /// Lanes whose warp has arrived at a barrier are in none of these.
  std::array<LaneMask, unsigned(Thread::State::Exited) + 1> byState{};

  // A pass lets each running thread go as far as it can, and may take several
  // turns. The lane at `position ^ order` is next.
  LaneMask unvisited = 0;
  unsigned position = 0, order = 0;
  bool hasSpun = false;
  unsigned spinningPasses = 0;

  /// If the launch traces: the instructions that some thread has run.
  llvm::DenseSet<Site> reached;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_WARP_H
