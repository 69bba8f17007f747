// Matches operations against rows, and builds operations from rows.

#include "ir/OpRow.h"

#include "ir/ArgsAndResults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

std::optional<int64_t> Immediate::read(Operation *op) const {
  Attribute given;
  if (!attribute.empty())
    given = op->getAttr(attribute);
  else if (operand < op->getNumOperands())
    matchPattern(op->getOperand(operand), m_Constant(&given));
  int64_t value = encoding.decode(given);
  if (value < min || value > max)
    return std::nullopt;
  return value;
}

Type typeOfSlot(Slot slot, Type t, Type u) {
  Builder builder(t.getContext());
  auto pair = [&](Type first, Type second) {
    return LLVM::LLVMStructType::getLiteral(t.getContext(), {first, second});
  };
  switch (slot) {
  case Slot::T:
    return t;
  case Slot::U:
    return u;
  case Slot::I1:
    return builder.getI1Type();
  case Slot::I32:
    return builder.getI32Type();
  case Slot::Index:
    return builder.getIndexType();
  case Slot::Words:
    return VectorType::get(4, builder.getI32Type());
  case Slot::TAndFlag:
    return pair(t, builder.getI1Type());
  case Slot::I32AndFlag:
    return pair(builder.getI32Type(), builder.getI1Type());
  case Slot::I32Twice:
    return pair(builder.getI32Type(), builder.getI32Type());
  }
  llvm_unreachable("unknown slot");
}

bool targetHasType(const Target &target, Type type) {
  if (!target.backend().isShader)
    return true;
  if (isPairType(type) || getElementTypeOrSelf(type).isBF16())
    return false;
  if (isa<VectorType>(type) &&
      (elementCount(type) < 2 || elementCount(type) > 4))
    return false;
  return llvm::is_contained({1U, 8U, 16U, 32U, 64U}, elementBits(type));
}

std::string OpRow::name() const {
  return variant.empty() ? opName.str() : (opName + " " + variant).str();
}

std::optional<unsigned> OpRow::operandWith(Precondition precondition) const {
  for (auto [position, rule] : llvm::enumerate(operands))
    if (rule.precondition == precondition)
      return position;
  return std::nullopt;
}

std::optional<unsigned> OpRow::offsetOperand() const {
  using enum Precondition;
  for (Precondition rule : {SourceLane, UniformSourceLane, ConstantSourceLane,
                            SourceXor, DistanceUp, DistanceDown})
    if (std::optional<unsigned> position = operandWith(rule))
      return position;
  return std::nullopt;
}

std::optional<SmallVector<int64_t>> OpRow::readImmediates(Operation *op) const {
  SmallVector<int64_t> values;
  for (const Immediate &immediate : immediates) {
    std::optional<int64_t> value = immediate.read(op);
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

Type OpRow::typeOf(Slot slot, Operation *op) const {
  for (auto [rule, type] : llvm::zip(operands, op->getOperandTypes()))
    if (rule.slot == slot)
      return type;
  for (auto [each, type] : llvm::zip(results, op->getResultTypes()))
    if (each == slot)
      return type;
  return op->getNumOperands() ? op->getOperand(0).getType()
                              : op->getResult(0).getType();
}

bool OpRow::matchesTypes(Operation *op, const Target &target) const {
  SmallVector<Type, 6> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  // A memref can only be an argument, so a load or a store is its only user.
  auto isKnown = [&](Type type) {
    return (isValueType(type) ||
            (category == Category::Memory && isa<MemRefType>(type)) ||
            ((category == Category::Part || category == Category::CrossLane) &&
             isPairType(type))) &&
           targetHasType(target, type);
  };
  if (!llvm::all_of(types, isKnown))
    return false;
  if (category == Category::Part)
    return types.size() == 2 && isScalarType(types[1]) &&
           immediates.front().read(op).value_or(0) < elementCount(types[0]);
  if (!hasTypes)
    return true;
  size_t literals = llvm::count_if(
      immediates, [](const Immediate &each) { return each.attribute.empty(); });
  if (op->getNumOperands() != operands.size() + literals ||
      op->getNumResults() != results.size())
    return false;
  types.erase(types.begin() + operands.size(),
              types.begin() + op->getNumOperands());

  SmallVector<Slot, 6> slots;
  for (const OperandRule &rule : operands)
    slots.push_back(rule.slot);
  llvm::append_range(slots, results);
  Type t = typeOf(Slot::T, op);
  Type u = llvm::is_contained(slots, Slot::U) ? typeOf(Slot::U, op) : t;
  for (auto [slot, type] : llvm::zip_equal(slots, types))
    // On vectors, a scalar operation has a vector of conditions.
    if (typeOfSlot(slot, t, u) !=
        (slot == Slot::I1 && category == Category::Scalar
             ? getElementTypeOrSelf(type)
             : type))
      return false;
  return !isPairType(t) && hasTypes(target, t, u);
}

Operation *OpRow::build(OpBuilder &builder, ValueRange arguments,
                        TypeRange resultTypes, ArrayRef<int64_t> values) const {
  OperationState state(builder.getUnknownLoc(),
                       isIntrinsic() ? "llvm.call_intrinsic" : opName,
                       arguments, resultTypes);
  for (auto [immediate, value] : llvm::zip_equal(immediates, values)) {
    Attribute attribute = immediate.encoding.encode(builder, value);
    if (immediate.attribute.empty())
      state.addOperands(arith::ConstantOp::create(builder, state.location,
                                                  cast<TypedAttr>(attribute))
                            .getResult());
    else if (attribute)
      state.addAttribute(immediate.attribute, attribute);
  }
  if (isIntrinsic()) {
    state.addAttribute("intrin", builder.getStringAttr(opName));
    state.addAttribute("op_bundle_sizes", builder.getDenseI32ArrayAttr({}));
    state.addAttribute(
        "operandSegmentSizes",
        builder.getDenseI32ArrayAttr({int32_t(state.operands.size()), 0}));
  }
  return builder.create(state);
}

Operation *OpRow::build(OpBuilder &builder, ValueRange arguments,
                        TypeRange resultTypes) const {
  return build(
      builder, arguments, resultTypes,
      llvm::map_to_vector(immediates, std::mem_fn(&Immediate::defaultValue)));
}

} // namespace lanefuzz
