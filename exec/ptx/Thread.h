// A thread with its registers and its stack, and what the threads of a
// workgroup share.

#ifndef LANEFUZZ_EXEC_PTX_THREAD_H
#define LANEFUZZ_EXEC_PTX_THREAD_H

#include "exec/common/Workgroup.h"
#include "exec/ptx/Module.h"

namespace lanefuzz::ptx {

constexpr unsigned warpSize = 32;

/// A bit for each lane.
using LaneMask = uint32_t;
constexpr LaneMask allLanes = ~LaneMask(0);

template <typename Visit>
void forEachLane(LaneMask lanes, const Visit &visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(unsigned(std::countr_zero(lanes)));
}

/// A kernel with its arguments in place.
struct Program {
  const Module &module;
  const Function &kernel;
  /// For each shared variable of the module.
  llvm::ArrayRef<uint64_t> sharedAddresses;
  std::vector<uint8_t> parameters;
};

/// The state of an mbarrier object, whose bits in shared memory are opaque.
struct Mbarrier {
  int64_t expectedArrivals, pendingArrivals, pendingBytes = 0;
  uint32_t phase = 0;
  /// What all arrivals have released, and those of the completed phases.
  const SyncNode *released = nullptr, *completed = nullptr;
};

/// What the threads of a workgroup share, beside memory and barriers.
struct Block {
  /// The `cp.async` that write one word of shared memory.
  struct PendingWord {
    uint32_t copies = 0;
    Site site = 0;
  };

  const Program &program;
  /// By their shared address.
  llvm::DenseMap<uint64_t, Mbarrier> mbarriers;
  /// Empty until the first `cp.async`.
  std::vector<PendingWord> pendingWords;
};

/// A `cp.async` that its thread has not waited for.
struct PendingCopy {
  Site site;
  uint32_t destination, size;
  /// How many groups the thread had committed before it.
  uint64_t group;
  std::array<uint8_t, 16> bytes;
};

/// Holds the widest vector, and lets each element be copied as 8 bytes.
using OperandBytes = std::array<uint8_t, 64 + 8>;

struct Thread {
  /// A thread waits for a member mask, at an activemask, or at a barrier.
  enum class State : uint8_t {
    Running,
    Synchronizing,
    AtActivemask,
    AtBarrier,
    Exited
  };

  /// A call in progress.
  struct Frame {
    const Function *callee;
    std::vector<uint64_t> registers;
    /// These three are the caller's.
    uint64_t *callerRegisters;
    uint32_t returnAddress;
    size_t localBytes;
  };

  /// The value, extended to 64 bits as the operand's type says.
  uint64_t read(const Operand &operand) const {
    return operand.extend(registers[operand.slot] + operand.constant);
  }
  void write(const Operand &operand, uint64_t value) {
    registers[operand.slot] = operand.extend(value);
  }

  /// Puts the operands one after the other, and returns their size.
  size_t readBytes(llvm::ArrayRef<Operand> operands,
                   OperandBytes &bytes) const {
    size_t size = 0;
    for (const Operand &operand : operands) {
      uint64_t value = read(operand);
      std::memcpy(&bytes[size], &value, sizeof value);
      size += operand.bits / 8;
    }
    return size;
  }
  void writeBytes(llvm::ArrayRef<Operand> operands, const OperandBytes &bytes) {
    const uint8_t *next = bytes.data();
    for (const Operand &operand : operands) {
      // A load that is wider than the store before it is slow.
      uint64_t value = 0;
      if (operand.bits == 32)
        std::memcpy(&value, next, 4);
      else
        std::memcpy(&value, next, 8);
      write(operand, value);
      next += operand.bits / 8;
    }
  }

  unsigned lane() const { return index % warpSize; }
  LaneMask laneBit() const { return LaneMask(1) << lane(); }
  /// The instruction that it executes or waits at.
  Site site() const { return pc - 1; }
  const Instruction &instruction() const {
    return block.program.module.code[site()];
  }
  void fault(const llvm::Twine &reason) const {
    workgroup.fault(reason, site());
  }
  void unsupported(const llvm::Twine &reason) const {
    workgroup.unsupported(reason, site());
  }

  /// Starts a function, with `slots` for its registers.
  void enter(const Function &function, uint64_t *slots, Garbage garbage);
  /// Adds to local memory and returns the address, unless the stack overflows.
  MaybeBits allocate(uint64_t size, uint64_t alignment, Garbage garbage);
  void call(const Instruction &op);
  /// Returns to the caller, or exits from the kernel.
  void leave();

  Workgroup &workgroup;
  Block &block;
  /// Within the workgroup.
  uint16_t index;
  State state = State::Running;
  bool carry = false;
  /// It has made an atomic read, so it may be waiting for another thread.
  bool polls = false;
  /// The next instruction.
  uint32_t pc = 0;
  LaneMask memberMask = 0;
  uint64_t executed = 0;
  /// Of the current call. A register's bits above its own width mean nothing.
  uint64_t *registers = nullptr;

  /// Ends with the current stack frame.
  std::vector<uint8_t> local;
  std::vector<Frame> frames;
  /// What `frames` add to the stack.
  uint64_t savedBytes = 0;
  std::vector<PendingCopy> copies;
  uint64_t committedGroups = 0;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_THREAD_H
