// The syntax that MLIR has had since llvm-project 196269. An operation's own
// attributes are clauses, such as `row_mask(3)`, and no longer entries of its
// dictionary. `#gpu<dim x>` has become `#gpu.dim<x>`.
//
// Cases are always saved in the syntax of the linked MLIR.

#ifndef LANEFUZZ_IR_TRUNKSYNTAX_H
#define LANEFUZZ_IR_TRUNKSYNTAX_H

#include "mlir/IR/Operation.h"

#include <set>

namespace lanefuzz {

struct OpWithClauses {
  llvm::StringLiteral name;
  /// The attributes that are clauses, in the order in which they are printed.
  llvm::SmallVector<llvm::StringLiteral, 3> clauses;
  /// What only the new syntax accepts. It may use `%x`, an i32.
  llvm::StringLiteral example;
};

/// The operations of the table whose syntax has changed.
llvm::ArrayRef<OpWithClauses> opsWithClauses();

/// Makes the operations with these names print in the new syntax. After that,
/// `root` can only be printed.
void respellForTrunk(mlir::Operation *root, const std::set<std::string> &names);

/// Rewrites the new syntax so that the linked parser can read it. This has to
/// be done on the text, whose lines keep their numbers.
std::string respellFromTrunk(llvm::StringRef text);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_TRUNKSYNTAX_H
