// Operations that a case may also write as `llvm.call_intrinsic`. lanefuzz
// works on the operation, and the compiler gets the call that the user wrote.

#ifndef LANEFUZZ_IR_INTRINSICCALLS_H
#define LANEFUZZ_IR_INTRINSICCALLS_H

#include "ir/OpRow.h"

namespace lanefuzz {

/// The intrinsic that does the same as `op`, an operation of that row.
std::optional<std::string> intrinsicOf(const OpRow &row, mlir::Operation *op);

/// Replaces each call of such an intrinsic by its operation, and marks that.
void replaceIntrinsicCalls(mlir::Operation *root);
/// Turns each marked operation back into a call.
void restoreIntrinsicCalls(mlir::Operation *root, const Target &target);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_INTRINSICCALLS_H
