// Changes types in place, and updates constants, casts and pinned inputs.

#include "triage/Retype.h"

#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lanefuzz {

/// What a memref holds, or else the type itself.
static Type heldBy(Type type) {
  auto memory = dyn_cast<MemRefType>(type);
  return memory ? memory.getElementType() : type;
}

static bool isUnusual(Type type) {
  return isScalarType(type) && !type.isIndex() && !type.isInteger(1) &&
         !type.isInteger(32);
}

static std::vector<Value> allValues(func::FuncOp function) {
  std::vector<Value> values;
  function.walk([&](Block *block) {
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  return values;
}

unsigned countUnusualTypes(const Case &program) {
  return llvm::count_if(allValues(program.function()), [](Value value) {
    return isUnusual(heldBy(value.getType()));
  });
}

static void replaceConstant(Value value, Attribute constant) {
  auto number = dyn_cast<FloatAttr>(constant);
  APInt bits = number ? number.getValue().bitcastToAPInt()
                      : cast<IntegerAttr>(constant).getValue();
  Operation *old = value.getDefiningOp();
  OpBuilder builder(old);
  value.replaceAllUsesWith(arith::ConstantOp::create(
      builder, old->getLoc(),
      builder.getIntegerAttr(builder.getI32Type(), bits.sextOrTrunc(32))));
  old->erase();
}

static void retype(Case &copy, Type from) {
  func::FuncOp function = copy.function();
  Type i32 = IntegerType::get(from.getContext(), 32);
  Inputs inputs = makeInputs(copy, 0);
  SmallVector<Operation *> casts;
  function.walk([&](Operation *op) {
    const OpRow *row = findRow(op, *copy.config.pipeline.target);
    if (row && llvm::is_contained(row->results, Slot::U))
      casts.push_back(op);
  });

  for (Value value : allValues(function)) {
    Attribute constant;
    if (heldBy(value.getType()) != from)
      continue;
    if (matchPattern(value, m_Constant(&constant)))
      replaceConstant(value, constant);
    else if (auto memory = dyn_cast<MemRefType>(value.getType()))
      value.setType(memory.clone(i32));
    else
      value.setType(i32);
  }
  for (Operation *cast : casts)
    if (cast->getOperand(0).getType() == cast->getResult(0).getType()) {
      cast->replaceAllUsesWith(cast->getOperands());
      cast->erase();
    }

  SmallVector<Type> before(function.getArgumentTypes());
  function.setFunctionType(
      FunctionType::get(from.getContext(), function.front().getArgumentTypes(),
                        function.front().getTerminator()->getOperandTypes()));
  for (auto [position, values] : llvm::enumerate(inputs)) {
    if (heldBy(before[position]) != from ||
        !function.getArgAttr(position, valuesAttrName))
      continue;
    for (uint64_t &bits : values)
      bits = uint32_t(bits);
    pinInput(function, position, values);
  }
}

Edits findSimplerTypes(const EditSite &site) {
  llvm::SetVector<Type> types;
  llvm::DenseSet<Type> inAggregates;
  for (Value value : allValues(site.program.function())) {
    Type type = heldBy(value.getType());
    if (auto vector = dyn_cast<VectorType>(type))
      inAggregates.insert(vector.getElementType());
    else if (isPairType(type))
      inAggregates.insert(typeInPair(type, 0));
    else if (isUnusual(type))
      types.insert(type);
  }
  Edits edits;
  for (Type type : types)
    if (!inAggregates.contains(type))
      edits.push_back(
          [=](Case &copy, const IRMapping &) { retype(copy, type); });
  return edits;
}

} // namespace lanefuzz
