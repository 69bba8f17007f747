// The invocations of a subgroup: their values, and which of them run together.

#ifndef LANEFUZZ_EXEC_SPIRV_SUBGROUP_H
#define LANEFUZZ_EXEC_SPIRV_SUBGROUP_H

#include "exec/common/Numbers.h"
#include "exec/common/Workgroup.h"
#include "exec/spirv/Kernel.h"

#include <bitset>

namespace lanefuzz::spvm {

using namespace common;

constexpr unsigned maxSubgroupSize = 128;

using LaneSet = std::bitset<maxSubgroupSize>;

/// Whether different selectors that share a case of OpSwitch run it together.
constexpr const char *sharedCaseRule = "switch-shared-case";

/// What all subgroups of a launch have in common.
struct Dispatch {
  const Kernel &kernel;
  unsigned subgroupSize;
  /// Of each argument.
  llvm::SmallVector<uint64_t, 16> addresses;
};

/// Runs with maximal reconvergence (SPV_KHR_maximal_reconvergence): lanes split
/// only at a branch, and rejoin only at a merge block or a continue target.
class Subgroup {
public:
  Subgroup(Workgroup &workgroup, const Dispatch &dispatch)
      : workgroup(workgroup), dispatch(dispatch), size(dispatch.subgroupSize),
        kernel(dispatch.kernel), slots(size_t(kernel.slots) * size) {}

  /// Becomes the subgroup that starts at this invocation of the workgroup.
  void enter(unsigned first);
  /// Runs until it ends, is at a barrier, spins or has run `limit`
  /// instructions. Returns how many it ran.
  uint64_t resume(uint64_t limit);
  bool hasEnded() const { return lanes.empty() && stack.empty(); }
  /// All threads of the workgroup have come to its barrier.
  void leaveBarrier();
  /// Later atomics of the active lanes release what those have done so far.
  void fence(Scope scope);

  NumberFormat formatOf(Value value) const {
    return kernel.modes.formatOf(value.bits());
  }
  Real readReal(Value value, unsigned lane, unsigned component) const {
    return {formatOf(value), read(value, lane, component)};
  }

  /// Zero-extended.
  uint64_t read(Value value, unsigned lane, unsigned component = 0) const {
    return slots[(value.slot + component) * size + lane];
  }

  void write(Value value, unsigned lane, unsigned component, MaybeBits bits) {
    slots[(value.slot + component) * size + lane] =
        lowBits(bits ? *bits : workgroup.undefined(), value.bits());
  }

  /// Copies consecutive slots of one lane.
  void copy(uint32_t to, uint32_t from, uint32_t count, unsigned lane) {
    for (uint32_t index = 0; index < count; ++index)
      slots[(to + index) * size + lane] = slots[(from + index) * size + lane];
  }

  /// The same in every active lane.
  void copy(uint32_t to, uint32_t from, uint32_t count) {
    for (unsigned lane : lanes)
      copy(to, from, count, lane);
  }

  /// Sets every scalar of a value of any type, in the active lanes.
  void fill(Value value, MaybeBits bits);

  bool hasSlots(uint64_t first, uint32_t count) const {
    return first < kernel.slots && first + count <= kernel.slots;
  }

  /// Ends the run at an instruction whose operands do not fit one another.
  void reject(const Instruction &instruction) {
    workgroup.unsupported("operands of " + nameOf(*instruction.statement));
  }

  /// Makes lanes wait at `block` until all that can reach it have done so.
  void joinAt(BlockIndex block);
  /// Sends some of the active lanes from the current block to `target`.
  void branch(BlockIndex target, const LaneSet &leaving,
              bool sharesCase = false);
  /// Ends the current block.
  void deactivate() { activate({}); }

  /// The active lanes go on after `call` once all have returned.
  void callFunction(const Instruction &call);
  /// The innermost call, or null in the entry point.
  const Instruction *pendingCall() const;

  Workgroup &workgroup;
  const Dispatch &dispatch;
  const unsigned size;
  unsigned firstInvocation = 0;
  /// The instruction that it runs, or ran last.
  Site site = 0;
  bool isAtBarrier = false;
  /// The active lanes, as a set and in increasing order.
  LaneSet active;
  llvm::SmallVector<uint8_t, maxSubgroupSize> lanes;

private:
  /// Lanes that are to run a block together.
  struct Tangle {
    BlockIndex block;
    LaneSet lanes;
    /// More lanes may arrive until it is on top of the stack.
    bool isJoin;
    /// Which lanes are in it depends on sharedCaseRule.
    bool sharesCase;
    /// The index of the instruction that they run next.
    uint32_t next = 0;
    /// Set if they wait for this call to return.
    const Instruction *call = nullptr;
  };

  void activate(const LaneSet &set);
  void trace(const Instruction &instruction);
  void execute(const Instruction &instruction);
  void feedPhis(BlockIndex target, const LaneSet &leaving);
  Tangle *findJoin(BlockIndex block);

  const Kernel &kernel;
  std::vector<uint64_t> slots;
  Tangle current{};
  /// The tangles of inner constructs lie above those of outer ones.
  llvm::SmallVector<Tangle, 16> stack;
  uint64_t executed = 0;
  /// Whether it has run a fence for the device since its last barrier.
  bool hasDeviceFence = false;
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_SUBGROUP_H
