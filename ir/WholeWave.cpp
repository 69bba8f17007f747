// Finds the parts of a case that run in whole-wave mode.

#include "ir/WholeWave.h"

#include "ir/OpTable.h"
#include "support/Error.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lanefuzz {

llvm::Expected<DenseSet<Operation *>>
findWholeWaveOperations(const Case &program) {
  DenseSet<Operation *> found;
  auto isWhole = [&](Value value) {
    return found.contains(value.getDefiningOp());
  };
  auto isConstant = [](Value value) {
    return matchPattern(value, m_Constant());
  };

  bool wellFormed = true;
  program.function().walk<WalkOrder::PreOrder>([&](Operation *op) {
    StringRef name = tableNameOf(op);
    bool takesWhole = llvm::any_of(op->getOperands(), isWhole);
    if (name == setInactiveName) {
      wellFormed &= !takesWhole && isConstant(op->getOperand(1));
      found.insert(op);
    } else if (takesWhole || name == wholeWaveName) {
      const OpRow *row = findRow(op, *program.config.pipeline.target);
      wellFormed &=
          takesWhole && row && row->hasTypes &&
          llvm::all_of(op->getOperands(), [&](Value value) {
            return isConstant(value) ||
                   (isWhole(value) && value.getParentBlock() == op->getBlock());
          });
      if (name != wholeWaveName)
        found.insert(op);
    }
  });
  if (!wellFormed)
    return makeError("in whole-wave mode, a result of set.inactive may be "
                     "combined only with constants and other such results, in "
                     "one block, and must then go through strict.wwm");
  return found;
}

} // namespace lanefuzz
