// The branches and loops of a case: how to build them, what flows through them,
// and how to take them apart. Apart from their semantics in exec/reference/,
// only this code knows that they are `scf`.

#ifndef LANEFUZZ_IR_CONTROLFLOW_H
#define LANEFUZZ_IR_CONTROLFLOW_H

#include "mlir/IR/Builders.h"

namespace lanefuzz {

bool isBranch(mlir::Operation *op);
bool isLoop(mlir::Operation *op);
/// Whether `op` ends a case or one of its regions. These have no rows.
bool isStructuredTerminator(mlir::Operation *op);
/// Whether `op` is inside a branch, at any depth.
bool isInBranch(mlir::Operation *op);

// Each of these leaves the regions empty.

mlir::Operation *createBranch(mlir::OpBuilder &builder, mlir::Value condition,
                              mlir::TypeRange results);
/// Its one block takes the counter, and then the variables.
mlir::Operation *createCountedLoop(mlir::OpBuilder &builder, mlir::Value lower,
                                   mlir::Value upper, mlir::Value step,
                                   mlir::ValueRange inits);
/// Its first region ends in the test, and its second goes back to the first.
mlir::Operation *createWhileLoop(mlir::OpBuilder &builder,
                                 mlir::ValueRange inits);

/// These end a block.
void appendYield(mlir::Block &block, mlir::ValueRange values);
void appendLoopTest(mlir::Block &block, mlir::Value goesOn,
                    mlir::ValueRange values);

/// The operands of `op` that decide where lanes go: the condition of a branch
/// or of a loop's test, or the bounds and the step of a counted loop.
llvm::MutableArrayRef<mlir::OpOperand> controlOperands(mlir::Operation *op);
/// The same for a whole branch or loop, even if its terminator has them.
llvm::MutableArrayRef<mlir::OpOperand>
controlOperandsOf(mlir::Operation *construct);

/// The operands that a result or a block argument of a branch or a loop gets
/// its value from. It is empty for any other value.
llvm::SmallVector<mlir::OpOperand *> flowsInto(mlir::Value value);
/// The values inside a branch or a loop that become its results.
llvm::SmallVector<mlir::Value> valuesLeaving(mlir::Operation *construct);

/// Removes one result, variable or arm that nothing uses, if `op` has any. It
/// may replace `op`.
bool dropUnusedPart(mlir::Operation *op);
/// Replaces a loop by `variant` runs of its body, which is 0 or 1, and a branch
/// by that arm.
void flatten(mlir::Operation *op, unsigned variant);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_CONTROLFLOW_H
