// Does an operation on another type, with conversions around it.

#include "mutators/Mutators.h"

#include "gen/SingleOpCase.h"

using namespace mlir;

namespace lanefuzz {

static bool mayRetype(const CaseEditor &editor, Operation *op) {
  if (!editor.mayChange(op))
    return false;
  const OpRow &row = *editor.constraints.rowOf(op);
  if (!llvm::all_of(op->getResultTypes(),
                    [&](Type type) { return editor.isConvertible(type); }) ||
      llvm::is_contained(row.results, Slot::U))
    return false;
  bool isGeneric = false;
  for (auto [rule, use] : llvm::zip(row.operands, op->getOpOperands())) {
    if (rule.slot != Slot::T)
      continue;
    if (!editor.mayReplace(use))
      return false;
    isGeneric = true;
  }
  // On vectors, the conditions of a scalar operation would change their type
  // too.
  return isGeneric && (row.category == Category::CrossLane ||
                       !isa<VectorType>(row.typeOf(Slot::T, op)));
}

bool changeType(CaseEditor &editor) {
  Operation *op = editor.chooseOperation(
      [&](Operation *op) { return mayRetype(editor, op); });
  if (!op)
    return false;
  const OpRow &row = *editor.constraints.rowOf(op);
  Type old = row.typeOf(Slot::T, op);
  // Unlike the generator, this favours no type.
  SmallVector<Type> others;
  for (auto [t, u] : typesOfRow(row, editor.swarm.target, *op->getContext()))
    if (t != old && editor.isConvertible(t))
      others.push_back(t);
  if (others.empty())
    return false;
  Type type = editor.random.pick(others);

  SmallVector<Value> operands;
  for (auto [rule, operand] : llvm::zip(row.operands, op->getOperands()))
    operands.push_back(rule.slot == Slot::T ? editor.pool.convert(operand, type)
                                            : operand);
  SmallVector<Type> types = llvm::map_to_vector(
      row.results, [&](Slot slot) { return typeOfSlot(slot, type, type); });
  Operation *retyped =
      row.build(editor.builder, operands, types, *row.readImmediates(op));
  for (auto [before, after] :
       llvm::zip_equal(op->getResults(), retyped->getResults()))
    before.replaceAllUsesWith(editor.pool.convert(
        editor.pool.record(after, anyValue), before.getType()));
  op->erase();
  return true;
}

} // namespace lanefuzz
