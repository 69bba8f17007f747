// Reads the declarations of types, and lays them out.

#include "exec/spirv/Module.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanefuzz::spvm {

/// Bounds the recursion over a type.
static constexpr unsigned maxTypeDepth = 16;

std::optional<Type::Member> Type::member(uint64_t index) const {
  if (index >= length)
    return std::nullopt;
  if (kind == Struct)
    return members[index];
  Member result{element, uint32_t(index * element->components),
                index * element->packedSize};
  if (stride)
    result.offset = index * *stride;
  return result;
}

std::optional<uint64_t> Type::strideIn(Layout layout) const {
  if (layout == Layout::Explicit)
    return stride;
  return layout == Layout::Slots ? element->components : element->packedSize;
}

Layout Type::layout() const {
  using enum spv::StorageClass;
  if (storage == StorageBuffer || storage == Uniform || storage == PushConstant)
    return Layout::Explicit;
  return storage == Workgroup ? Layout::Packed : Layout::Slots;
}

static uint32_t capComponents(uint64_t count) {
  return std::min<uint64_t>(count, maxComponents + 1);
}

static uint32_t capSize(uint64_t bytes) {
  return std::min<uint64_t>(bytes, UINT32_MAX);
}

static std::optional<Type> makeScalar(const Statement &statement) {
  bool isBoolean = statement.opcode == Op::OpTypeBool;
  unsigned bits = isBoolean ? 1 : statement.operands[0].value;
  // A second operand of a float names an encoding other than IEEE 754's.
  bool isFloat = statement.opcode == Op::OpTypeFloat;
  if ((!isBoolean &&
       !is_contained({isFloat ? 16u : 8u, 16u, 32u, 64u}, bits)) ||
      (isFloat && statement.operands.size() > 1))
    return std::nullopt;
  unsigned size = divideCeil(bits, 8);
  return Type{.kind = Type::Scalar,
              .bits = bits,
              .isFloat = isFloat,
              .packedSize = size,
              .packedAlignment = size};
}

static std::optional<Type> makeSequence(const Module &module,
                                        const Statement &statement) {
  const Type *element = module.findType(statement.operands[0].value);
  if (!element)
    return std::nullopt;
  Type type{.kind = Type::Array,
            .depth = element->depth + 1,
            .packedAlignment = element->packedAlignment,
            .element = element,
            .length = Type::runtimeLength,
            .stride = module.decorationsOf(statement.result).arrayStride};
  if (statement.opcode == Op::OpTypeArray) {
    type.length = module.constant(statement.operands[1].value).value_or(0);
  } else if (statement.opcode != Op::OpTypeRuntimeArray) {
    bool isVector = statement.opcode == Op::OpTypeVector;
    type.kind = isVector ? Type::Vector : Type::Matrix;
    type.bits = element->bits;
    type.isFloat = element->isFloat;
    type.length = statement.operands[1].value;
    if (element->kind != (isVector ? Type::Scalar : Type::Vector) ||
        type.length > (isVector ? 16 : 4) || (!isVector && element->length > 4))
      return std::nullopt;
    if (isVector)
      type.stride = element->bits / 8;
  }
  type.components = capComponents(uint64_t(type.length) * element->components);
  type.packedSize = capSize(uint64_t(type.length) * element->packedSize);
  return type;
}

/// A copy of a matrix, or of an array of matrices, with a member's strides.
static const Type *withStrides(Module &module, const Type &type,
                               const MemberDecorations &member) {
  if (type.kind != Type::Matrix && type.kind != Type::Array)
    return &type;
  Type &copy = module.copiedTypes.emplace_back(type);
  copy.isCopy = true;
  if (type.kind == Type::Array) {
    copy.element = withStrides(module, *type.element, member);
    return &copy;
  }
  copy.stride = member.matrixStride;
  if (member.isRowMajor) {
    Type &column = module.copiedTypes.emplace_back(*type.element);
    column.isCopy = true;
    std::swap(copy.stride, column.stride);
    copy.element = &column;
  }
  return &copy;
}

static std::optional<Type> makeStruct(Module &module,
                                      const Statement &statement) {
  const Decorations &decorations = module.decorationsOf(statement.result);
  Type type{
      .kind = Type::Struct, .components = 0, .isBlock = decorations.isBlock};
  for (const ParsedOperand &operand : statement.operands) {
    const Type *member = module.findType(operand.value);
    if (!member)
      return std::nullopt;
    MemberDecorations placed = decorations.members.lookup(type.length++);
    if (placed.matrixStride)
      member = withStrides(module, *member, placed);
    uint64_t packedOffset =
        alignTo(uint64_t(type.packedSize), member->packedAlignment);
    type.members.push_back(
        {member, type.components, packedOffset, placed.offset});
    type.components = capComponents(type.components + member->components);
    type.depth = std::max(type.depth, member->depth + 1);
    type.packedSize = capSize(packedOffset + member->packedSize);
    type.packedAlignment =
        std::max(type.packedAlignment, member->packedAlignment);
  }
  type.packedSize =
      capSize(alignTo(uint64_t(type.packedSize), type.packedAlignment));
  return type;
}

static std::optional<Type> makePointer(const Module &module,
                                       const Statement &statement) {
  const Type *pointee = module.findType(statement.operands[1].value);
  auto storage = spv::StorageClass(statement.operands[0].value);
  if (!pointee || storage == spv::StorageClass::PhysicalStorageBuffer)
    return std::nullopt;
  return Type{.kind = Type::Pointer,
              .bits = 64,
              .packedSize = 8,
              .packedAlignment = 8,
              .element = pointee,
              .storage = storage};
}

std::optional<Type> makeType(Module &module, const Statement &statement) {
  using enum spv::Op;
  std::optional<Type> type;
  if (is_contained({OpTypeBool, OpTypeInt, OpTypeFloat}, statement.opcode))
    type = makeScalar(statement);
  else if (is_contained(
               {OpTypeVector, OpTypeMatrix, OpTypeArray, OpTypeRuntimeArray},
               statement.opcode))
    type = makeSequence(module, statement);
  else if (statement.opcode == OpTypeStruct)
    type = makeStruct(module, statement);
  else if (statement.opcode == OpTypePointer)
    type = makePointer(module, statement);
  if (type && (type->components == 0 || type->depth > maxTypeDepth))
    return std::nullopt;
  return type;
}

} // namespace lanefuzz::spvm
