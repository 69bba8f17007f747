// Makes a failing kernel smaller, while it stays defined and fails alike.

#ifndef LANEFUZZ_TRIAGE_KERNELREDUCER_H
#define LANEFUZZ_TRIAGE_KERNELREDUCER_H

#include "triage/KernelFailure.h"

namespace lanefuzz {

/// Is called after each attempt with the best case so far, and whether that is
/// new. Returns whether to go on.
using KernelProgress =
    std::function<bool(const KernelFailure &, bool improved)>;

/// It keeps only steps on which a `baseline` does not fail too.
llvm::Expected<KernelFailure>
reduceKernel(KernelFailure failure, Toolchain &toolchain,
             const KernelProgress &onProgress = {},
             Toolchain *baseline = nullptr);

/// Of all functions of the module.
unsigned countInstructions(const KernelCase &program);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELREDUCER_H
