// The read-only registers that tell a thread where it is.

#ifndef LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H
#define LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H

#include "exec/ptx/Thread.h"

namespace lanefuzz::ptx {

struct SpecialRegister {
  llvm::StringRef name;
  uint32_t (*value)(const Thread &);
};

llvm::ArrayRef<SpecialRegister> allSpecialRegisters();

/// Null if the interpreter does not know it.
const SpecialRegister *findSpecialRegister(llvm::StringRef name);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_SPECIALREGISTERS_H
