// The table of the operations that lanefuzz knows. The generator draws from it,
// and a case with an operation that matches no row is unsupported.

#ifndef LANEFUZZ_IR_OPTABLE_H
#define LANEFUZZ_IR_OPTABLE_H

#include "ir/Case.h"
#include "ir/OpRow.h"

#include <set>

namespace lanefuzz {

/// The rows of one operation are adjacent, the simplest first.
llvm::ArrayRef<OpRow> opTable();

/// The rows of one operation, such as "amdgpu.dpp".
llvm::ArrayRef<OpRow> rowsOf(llvm::StringRef opName);

/// The name of an operation, or of the intrinsic that it calls, without type
/// suffixes.
llvm::StringRef tableNameOf(mlir::Operation *op);

/// The row with this `name()`, which must exist.
const OpRow &rowNamed(llvm::StringRef name);

/// The row that matches `op` on `target`, or null.
const OpRow *findRow(mlir::Operation *op, const Target &target);

/// The reason for a null from `findRow`.
std::string whyNoRow(mlir::Operation *op, const Target &target);

/// The rows that match the operations of a supported case, in the table's
/// order.
std::set<const OpRow *> rowsUsedBy(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_OPTABLE_H
