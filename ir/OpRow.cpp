// Matches operations against rows, and builds operations from rows.

#include "ir/OpRow.h"

#include "ir/Ports.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

Attribute Immediate::encode(Builder &builder, int64_t value) const {
  MLIRContext *context = builder.getContext();
  auto digit = [&](int place) { return int32_t(value >> 2 * place) & 3; };
  switch (encoding) {
  case Encoding::I1:
    return builder.getBoolAttr(value);
  case Encoding::I32:
    return builder.getI32IntegerAttr(int32_t(value));
  case Encoding::I64:
    return builder.getI64IntegerAttr(value);
  case Encoding::QuadSelectors:
    return builder.getI32ArrayAttr({digit(0), digit(1), digit(2), digit(3)});
  case Encoding::DppKind:
    return amdgpu::DPPPermAttr::get(context, amdgpu::DPPPerm(value));
  case Encoding::ShuffleMode:
    return gpu::ShuffleModeAttr::get(context, gpu::ShuffleMode(value));
  case Encoding::Dimension:
    return gpu::DimensionAttr::get(context, gpu::Dimension(value));
  }
  llvm_unreachable("unknown encoding");
}

/// Negative if the attribute is no such number.
static int64_t readNumber(Attribute attribute) {
  if (auto kind = dyn_cast<amdgpu::DPPPermAttr>(attribute))
    return int64_t(kind.getValue());
  if (auto mode = dyn_cast<gpu::ShuffleModeAttr>(attribute))
    return int64_t(mode.getValue());
  if (auto dimension = dyn_cast<gpu::DimensionAttr>(attribute))
    return int64_t(dimension.getValue());
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return int64_t(integer.getValue().getLimitedValue());
  return -1;
}

static int64_t readQuadSelectors(Attribute attribute) {
  auto selectors = dyn_cast<ArrayAttr>(attribute);
  if (!selectors || selectors.size() != 4)
    return -1;
  int64_t value = 0;
  for (Attribute selector : llvm::reverse(selectors)) {
    int64_t digit = readNumber(selector);
    if (digit < 0 || digit > 3)
      return -1;
    value = value * 4 + digit;
  }
  return value;
}

std::optional<int64_t> Immediate::read(Operation *op) const {
  Attribute given = op->getAttr(attribute);
  if (!given)
    return std::nullopt;
  int64_t value = encoding == Encoding::QuadSelectors ? readQuadSelectors(given)
                                                      : readNumber(given);
  if (value < min || value > max)
    return std::nullopt;
  return value;
}

Type typeOfSlot(Slot slot, Type t, Type u) {
  switch (slot) {
  case Slot::T:
    return t;
  case Slot::U:
    return u;
  case Slot::I1:
    return IntegerType::get(t.getContext(), 1);
  case Slot::I32:
    return IntegerType::get(t.getContext(), 32);
  case Slot::Index:
    return IndexType::get(t.getContext());
  }
  llvm_unreachable("unknown slot");
}

std::string OpRow::name() const {
  return variant.empty() ? opName.str() : (opName + " " + variant).str();
}

bool OpRow::matchesImmediates(Operation *op) const {
  return llvm::all_of(immediates, [&](const Immediate &immediate) {
    return immediate.read(op).has_value();
  });
}

bool OpRow::matchesTypes(Operation *op) const {
  // A memref can only be an argument, so a load or a store is its only user.
  auto operandTypes = op->getOperandTypes();
  auto isOperandType = [&](Type type) {
    return isValueType(type) ||
           (category == Category::Memory && isa<MemRefType>(type));
  };
  if (!llvm::all_of(operandTypes, isOperandType) ||
      !llvm::all_of(op->getResultTypes(), isValueType))
    return false;
  if (!hasTypes)
    return true;
  if (op->getNumOperands() != operands.size() ||
      op->getNumResults() != results.size())
    return false;

  Type t, u;
  auto bind = [&](Slot slot, Type type) {
    if (slot == Slot::T)
      t = type;
    else if (slot == Slot::U)
      u = type;
  };
  for (auto [rule, type] : llvm::zip(operands, operandTypes))
    bind(rule.slot, type);
  for (auto [slot, type] : llvm::zip(results, op->getResultTypes()))
    bind(slot, type);
  return hasTypes(t, u ? u : t);
}

Operation *OpRow::build(OpBuilder &builder, ValueRange arguments,
                        TypeRange resultTypes, ArrayRef<int64_t> values) const {
  OperationState state(builder.getUnknownLoc(), opName, arguments, resultTypes);
  for (auto [immediate, value] : llvm::zip_equal(immediates, values))
    state.addAttribute(immediate.attribute, immediate.encode(builder, value));
  return builder.create(state);
}

} // namespace lanefuzz
