// Changes a kernel in LLVM IR into a neighbouring one.

#ifndef LANEFUZZ_MUTATORS_KERNELMUTATOR_H
#define LANEFUZZ_MUTATORS_KERNELMUTATOR_H

#include "ir/KernelCase.h"
#include "support/Random.h"

namespace lanefuzz {

/// Makes one to three small changes. The result is valid IR. Only the reference
/// can tell whether it is defined.
KernelCase mutateKernel(KernelCase program, Random &random,
                        mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_KERNELMUTATOR_H
