// The threads of a warp, each with its own program counter, and how they
// exchange values.

#ifndef LANEFUZZ_EXEC_PTX_WARP_H
#define LANEFUZZ_EXEC_PTX_WARP_H

#include "exec/ptx/Module.h"
#include "exec/ptx/SpecialRegisters.h"

#include <array>

namespace lanefuzz::ptx {

/// A bit for each lane.
using LaneMask = uint32_t;

template <typename Function>
void forEachLane(LaneMask lanes, const Function &function) {
  for (; lanes != 0; lanes &= lanes - 1)
    function(unsigned(std::countr_zero(lanes)));
}

struct Thread {
  /// A thread waits either for a member mask, or at an activemask.
  enum class State { Running, Synchronizing, AtActivemask, Exited };

  /// The value, extended to 64 bits as the operand's type says.
  uint64_t read(const Operand &operand) const {
    uint64_t value = operand.slot == Operand::noSlot ? operand.value
                                                     : registers[operand.slot];
    return operand.type.extend(value ^ operand.negated);
  }

  void write(const Operand &operand, uint64_t value) {
    if (operand.slot != Operand::noSlot)
      registers[operand.slot] = operand.type.extend(value);
  }

  Workgroup &run;
  unsigned lane;
  /// A register's bits above its own width mean nothing.
  llvm::MutableArrayRef<uint64_t> registers;
  llvm::MutableArrayRef<uint8_t> local;
  llvm::MutableArrayRef<uint8_t> parameters;
  bool carry;

  State state = State::Running;
  /// The next instruction, so that a thread waits at the one before it.
  size_t pc = 0;
  LaneMask memberMask = 0;
  uint64_t executed = 0;
};

/// The threads that complete a cross-lane instruction together.
struct LaneExchange {
  LaneMask present;
  /// Lanes of the member mask that exited instead.
  LaneMask exited;
  /// The first source of each lane that is present.
  std::array<uint64_t, warpSize> values;
};

/// Nothing promises that threads run in step, so here they never do: each runs
/// alone until it waits or exits, in an order that depends on the seed.
class Warp {
public:
  Warp(Workgroup &run, const Kernel &kernel,
       llvm::MutableArrayRef<uint8_t> parameters, unsigned firstThread);

  /// Runs until all threads have exited or the run has stopped.
  void execute();

private:
  void advance(Thread &thread);
  void trace(const Instruction &instruction, LaneMask lanes);
  bool completeSyncs();
  bool completeActivemask();
  void completeExchange(LaneMask present, LaneMask exited);
  LaneMask lanesIn(Thread::State state) const;
  const Instruction &waitsAt(unsigned lane) const {
    return kernel.code[threads[lane].pc - 1];
  }

  Workgroup &run;
  const Kernel &kernel;
  std::vector<uint64_t> registers;
  std::vector<uint8_t> local;
  std::vector<Thread> threads;
  /// The instructions that some thread has run.
  std::vector<bool> reached;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_WARP_H
