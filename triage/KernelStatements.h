// Statements about a kernel in LLVM IR, in the words that Trigger.h uses for a
// case in MLIR.

#ifndef LANEFUZZ_TRIAGE_KERNELSTATEMENTS_H
#define LANEFUZZ_TRIAGE_KERNELSTATEMENTS_H

#include "ir/Config.h"
#include "ir/KernelCase.h"
#include "triage/Trigger.h"

namespace lanefuzz {

/// It holds for every kernel, so that its triggers match no case in MLIR.
inline constexpr const char *llvmIrStatement = "LLVM IR";

Trigger statementsAbout(const KernelCase &program);

/// The operations that few kernels have, such as "dpp", "udiv" or "atomicrmw".
/// Those of a backend come first. If there are none, it gives all that compute.
Strings notableOperationsOf(const KernelCase &program);

/// The configuration, the control flow and the calls of a reduced kernel, and
/// its notable operations with their types.
Trigger triggerOf(const KernelCase &reduced);

/// Replaces each operation that one of `statements` names by an operand or a
/// constant. Nothing if there is none.
std::optional<KernelCase> withoutOperations(KernelCase program,
                                            const Trigger &statements);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELSTATEMENTS_H
