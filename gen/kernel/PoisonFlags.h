// Adds flags such as `nuw` where they cannot give poison.

#ifndef LANEFUZZ_GEN_KERNEL_POISONFLAGS_H
#define LANEFUZZ_GEN_KERNEL_POISONFLAGS_H

#include "llvm/IR/Module.h"

namespace lanefuzz::kernelgen {

/// Every phi must have all its operands.
void addProvablePoisonFlags(llvm::Module &module);

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_POISONFLAGS_H
