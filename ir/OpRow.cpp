// Matches operations against rows, and builds operations from rows.

#include "ir/OpRow.h"

#include "ir/Ports.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

std::optional<int64_t> Immediate::read(Operation *op) const {
  int64_t value = encoding.decode(op->getAttr(attribute));
  if (value < min || value > max)
    return std::nullopt;
  return value;
}

Type typeOfSlot(Slot slot, Type t, Type u) {
  Builder builder(t.getContext());
  auto withFlag = [&](Type first) {
    return LLVM::LLVMStructType::getLiteral(t.getContext(),
                                            {first, builder.getI1Type()});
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
    return withFlag(t);
  case Slot::I32AndFlag:
    return withFlag(builder.getI32Type());
  }
  llvm_unreachable("unknown slot");
}

bool targetHasType(const Target &target, Type type) {
  if (target.backend != Backend::Spirv)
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
  if (op->getNumOperands() != operands.size() ||
      op->getNumResults() != results.size())
    return false;

  SmallVector<Slot, 6> slots;
  for (const OperandRule &rule : operands)
    slots.push_back(rule.slot);
  llvm::append_range(slots, results);
  auto typeAt = [&](Slot slot, Type otherwise) {
    size_t position = llvm::find(slots, slot) - slots.begin();
    return position < types.size() ? types[position] : otherwise;
  };
  Type t = typeAt(Slot::T, types.front()), u = typeAt(Slot::U, t);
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
  OperationState state(builder.getUnknownLoc(), opName, arguments, resultTypes);
  for (auto [immediate, value] : llvm::zip_equal(immediates, values))
    if (Attribute attribute = immediate.encoding.encode(builder, value))
      state.addAttribute(immediate.attribute, attribute);
  return builder.create(state);
}

Operation *OpRow::build(OpBuilder &builder, ValueRange arguments,
                        TypeRange resultTypes) const {
  return build(builder, arguments, resultTypes,
               llvm::map_to_vector(immediates, [](const Immediate &each) {
                 return each.usual.value_or(each.min);
               }));
}

} // namespace lanefuzz
