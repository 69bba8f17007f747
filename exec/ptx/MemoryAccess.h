// A thread's accesses to all state spaces.

#ifndef LANEFUZZ_EXEC_PTX_MEMORYACCESS_H
#define LANEFUZZ_EXEC_PTX_MEMORYACCESS_H

#include "exec/ptx/Thread.h"

namespace lanefuzz::ptx {

/// Where a state space starts among the generic addresses. Global addresses are
/// generic addresses as they are.
inline uint64_t windowOf(StateSpace space) {
  return space <= StateSpace::Global ? 0 : (0x7b + uint64_t(space)) << 56;
}

/// The state space that a generic address lies in.
inline StateSpace spaceOf(uint64_t address) {
  for (StateSpace space :
       {StateSpace::Shared, StateSpace::Local, StateSpace::Param})
    if (llvm::isUInt<32>(address - windowOf(space)))
      return space;
  return StateSpace::Global;
}

/// Each function returns false if the access faults.
class MemoryAccess {
public:
  MemoryAccess(Thread &thread, StateSpace named, uint64_t value)
      : thread(thread),
        space(named == StateSpace::Generic ? spaceOf(value) : named),
        address(space == StateSpace::Shared ? uint32_t(value)
                : space == named            ? value
                                            : value - windowOf(space)) {}

  /// `alignment` is a power of two.
  bool checkAlignment(uint64_t alignment) const {
    if (address & (alignment - 1))
      thread.fault("misaligned access");
    return !(address & (alignment - 1));
  }

  bool load(llvm::MutableArrayRef<uint8_t> into, Scope scope = Scope::None,
            Access::Kind kind = Access::Kind::Load) const;
  bool store(llvm::ArrayRef<uint8_t> from, Scope scope = Scope::None) const;
  bool
  update(unsigned size, Access::Kind kind, Scope scope,
         llvm::function_ref<void(llvm::MutableArrayRef<uint8_t>)> change) const;

  Thread &thread;
  /// Never generic.
  const StateSpace space;
  const uint64_t address;

private:
  Space prepare(size_t size) const;
  uint8_t *localBytes(size_t size) const;
};

/// The thread's later atomic writes release what it has done so far.
inline void fence(Thread &thread, Scope scope) {
  if (thread.workgroup.launch.checksRaces)
    thread.workgroup.order.fence(thread.index, scope);
}

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_MEMORYACCESS_H
