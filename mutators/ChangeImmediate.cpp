// Changes one immediate, or the constant that leads to a source lane.

#include "mutators/Mutators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

static OpOperand *constantOffsetOf(Operation *op, const OpRow &row) {
  std::optional<unsigned> position = row.offsetOperand();
  return position &&
                 op->getOperand(*position).getDefiningOp<arith::ConstantOp>()
             ? &op->getOpOperand(*position)
             : nullptr;
}

static SmallVector<unsigned> openImmediatesOf(const OpRow &row) {
  SmallVector<unsigned> open;
  for (auto [index, immediate] : llvm::enumerate(row.immediates))
    if (immediate.min < immediate.max)
      open.push_back(index);
  return open;
}

/// The ends of a range, and the neighbours of the old value, are likely.
static int64_t drawOther(Random &random, int64_t old, int64_t min,
                         int64_t max) {
  for (;;) {
    int64_t any = random.between(min, max);
    int64_t value = random.pick({any, any, any, min, max, old - 1, old + 1});
    if (value != old && value >= min && value <= max)
      return value;
  }
}

bool changeImmediate(CaseEditor &editor) {
  Operation *op = editor.chooseOperation([&](Operation *op) {
    const OpRow *row = editor.constraints.rowOf(op);
    return editor.mayChange(op) &&
           (constantOffsetOf(op, *row) || !openImmediatesOf(*row).empty());
  });
  if (!op)
    return false;
  const OpRow &row = *editor.constraints.rowOf(op);
  const Target &target = editor.swarm.target;
  if (OpOperand *offset = constantOffsetOf(op, row)) {
    auto old = cast<IntegerAttr>(
        offset->get().getDefiningOp<arith::ConstantOp>().getValue());
    offset->set(editor.pool.constant(
        old.getType(),
        drawOther(editor.random, old.getInt(), 0, target.waveSize - 1)));
    return true;
  }

  SmallVector<int64_t> values = *row.readImmediates(op);
  unsigned index = editor.random.pick(openImmediatesOf(row));
  values[index] =
      drawOther(editor.random, values[index], row.immediates[index].min,
                row.immediates[index].max);
  if (!row.allows(target, values))
    return false;
  editor.rebuild(op, row, values);
  return true;
}

} // namespace lanefuzz
