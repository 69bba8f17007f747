// Reads and writes through a pointer, which is a slot's number, an offset in
// workgroup memory or an address, as its type's `Layout` says.

#ifndef LANEFUZZ_EXEC_SPIRV_POINTERS_H
#define LANEFUZZ_EXEC_SPIRV_POINTERS_H

#include "exec/spirv/Subgroup.h"

namespace lanefuzz::spvm {

/// What an access chain gives for an index out of bounds. Only an access
/// through it faults, and the pointer holds what that message needs.
uint64_t wildPointer(int64_t index, uint32_t length);
inline bool isWild(uint64_t pointer) { return pointer >> 62; }

/// A lane's access to one scalar in a buffer or in workgroup memory.
struct ScalarAccess {
  Space space;
  uint64_t address;
  unsigned size;
  Access access;
};

/// `pointer` points to a scalar that is not in slots. Nothing if the access
/// faults before it reaches memory.
std::optional<ScalarAccess> locateScalar(Subgroup &group, Value pointer,
                                         unsigned lane, Access::Kind kind);

/// These two act in all active lanes.
void loadThrough(Subgroup &group, const Instruction &op, Value pointer,
                 Value value);
void storeThrough(Subgroup &group, const Instruction &op, Value pointer,
                  Value value);

inline llvm::MutableArrayRef<uint8_t> bytesOf(uint64_t &bits, unsigned size) {
  return {reinterpret_cast<uint8_t *>(&bits), size};
}

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_POINTERS_H
