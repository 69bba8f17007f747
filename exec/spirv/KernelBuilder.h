// Turns an entry point into a kernel.

#ifndef LANEFUZZ_EXEC_SPIRV_KERNELBUILDER_H
#define LANEFUZZ_EXEC_SPIRV_KERNELBUILDER_H

#include "exec/spirv/Kernel.h"

namespace lanefuzz::spvm {

/// The kernel refers to `module`. An instruction that fits no row says why, and
/// fails only when it is executed.
Kernel buildKernel(const Module &module, const EntryPoint &entry);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_KERNELBUILDER_H
