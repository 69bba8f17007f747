// The read-only registers that tell a thread where it is.

#ifndef LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H
#define LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace lanefuzz::ptx {

constexpr unsigned warpSize = 32;

struct ThreadPosition {
  /// The thread's index in the workgroup, and the workgroup's size.
  unsigned thread, threads;

  unsigned lane() const { return thread % warpSize; }
  uint32_t laneBit() const { return uint32_t(1) << lane(); }
};

struct SpecialRegister {
  llvm::StringRef name;
  uint32_t (*value)(ThreadPosition);
};

llvm::ArrayRef<SpecialRegister> allSpecialRegisters();

/// Null if the interpreter does not know it.
const SpecialRegister *findSpecialRegister(llvm::StringRef name);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H
