// Clones a backward slice, and supplies its free operands.

#include "mutators/CopySlice.h"

#include "ir/ArgsAndResults.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lanefuzz {
namespace {

struct SliceCloner {
  Value bind(Value freeValue);
  Value import(Value value);

  CaseEditor &editor;
  const Case &donor;
  const MutationConstraints &donorConstraints;
  /// The operand that the slice replaces. Null once it is an input of the
  /// slice.
  Value replaced;
  int64_t budget;
  IRMapping mapping;
};

} // namespace

Value SliceCloner::bind(Value freeValue) {
  auto argument = dyn_cast<BlockArgument>(freeValue);
  Guarantees required = {
      llvm::any_of(
          freeValue.getUses(),
          [&](OpOperand &use) { return donorConstraints.mustBeDefined(use); }),
      argument && donor.function().getArgAttr(argument.getArgNumber(),
                                              uniformAttrName)};
  if (!editor.isConvertible(freeValue.getType()))
    return editor.pool.newArgument(freeValue.getType(), required.uniform);
  if (replaced && editor.pool.guaranteesOf(replaced).meets(required))
    return editor.pool.convert(std::exchange(replaced, nullptr),
                               freeValue.getType());
  return editor.pool.takeVariable(freeValue.getType(), required);
}

Value SliceCloner::import(Value value) {
  if (Value known = mapping.lookupOrNull(value))
    return known;
  Operation *op = value.getDefiningOp();
  bool isConstant = op && op->hasTrait<OpTrait::ConstantLike>();
  if (!op ||
      (budget <= 0 && !isConstant && editor.isConvertible(value.getType()) &&
       llvm::none_of(value.getUses(), [&](OpOperand &use) {
         return donorConstraints.isFixed(use);
       }))) {
    mapping.map(value, bind(value));
    return mapping.lookup(value);
  }

  SmallVector<Value> needed;
  op->walk([&](Operation *inner) {
    budget -= !isConstant;
    for (Value operand : inner->getOperands())
      if (operand.getParentBlock() == op->getBlock())
        needed.push_back(operand);
  });
  for (Value operand : needed)
    import(operand);
  editor.builder.clone(*op, mapping);
  return mapping.lookup(value);
}

bool copySlice(CaseEditor &editor, const Case &donor, Value root,
               unsigned size) {
  MutationConstraints donorConstraints(donor);
  bool dependsOnLanes = donorConstraints.dependsOnLanes(donor.function());
  unsigned waveSize = editor.swarm.target.waveSize;
  if (dependsOnLanes && donor.config.threads != editor.program.config.threads &&
      (donor.config.threads % waveSize ||
       editor.program.config.threads % waveSize))
    return false;
  // What whole-wave mode computes must not leave it.
  if (donorConstraints.dependsOnLanes(root.getDefiningOp()) &&
      llvm::any_of(root.getUses(), [&](OpOperand &use) {
        return donorConstraints.isFixed(use);
      }))
    return false;

  OpOperand *use = editor.chooseOperand([&](OpOperand &use) {
    return !editor.requiredOf(use).defined &&
           (!dependsOnLanes ||
            isa<func::FuncOp>(use.getOwner()->getParentOp()));
  });
  if (!use)
    return false;
  Value result =
      SliceCloner{editor, donor, donorConstraints, use->get(), size}.import(
          root);
  use->set(editor.pool.convert(editor.pool.record(result, anyValue),
                               use->get().getType()));
  return true;
}

} // namespace lanefuzz
