// The edits that make a `gpu.func` kernel smaller.

#ifndef LANEFUZZ_TRIAGE_GPUKERNELEDITS_H
#define LANEFUZZ_TRIAGE_GPUKERNELEDITS_H

#include "ir/KernelCase.h"

namespace lanefuzz {

/// Calls `accepts` with each valid kernel that one edit gives, until it returns
/// true. Returns whether it has.
bool tryGpuKernelEdits(const KernelCase &program,
                       llvm::function_ref<bool(KernelCase)> accepts);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_GPUKERNELEDITS_H
