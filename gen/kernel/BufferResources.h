// Turns plain loads and stores of a kernel's buffers into AMD's buffer
// intrinsics.

#ifndef LANEFUZZ_GEN_KERNEL_BUFFERRESOURCES_H
#define LANEFUZZ_GEN_KERNEL_BUFFERRESOURCES_H

#include "launch/Target.h"
#include "support/Random.h"

#include "llvm/IR/Argument.h"

namespace lanefuzz::kernelgen {

/// Changes most accesses of `buffer` in its own function. The kernel computes
/// what it did before.
void accessThroughResource(llvm::Argument &buffer, const Target &target,
                           Random &random);

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_BUFFERRESOURCES_H
