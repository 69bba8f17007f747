// Removes from a case what cannot reach an output.

#ifndef LANEFUZZ_TRIAGE_CLEANUP_H
#define LANEFUZZ_TRIAGE_CLEANUP_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lanefuzz {

/// Removes dead operations, dead results and variables of `scf` operations, and
/// unused arguments. Unlike MLIR's passes it changes nothing else, and takes
/// cross-lane operations for free of effects.
void removeDeadCode(mlir::func::FuncOp function);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_CLEANUP_H
