// Folds OpSpecConstantOp with the rows that would run it.

#include "exec/spirv/Constants.h"

#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

static MaybeBits constantOf(const Module &module, ParsedOperand operand) {
  return operand.isId ? module.constant(operand.value) : std::nullopt;
}

static MaybeBits foldExtract(const Module &module,
                             ArrayRef<ParsedOperand> operands) {
  ParsedOperand part = operands.front();
  for (ParsedOperand index : operands.drop_front()) {
    const Statement &whole = module.definition(part.value);
    if (!is_contained({Op::OpConstantComposite, Op::OpSpecConstantComposite},
                      whole.opcode) ||
        index.value >= whole.operands.size())
      return std::nullopt;
    part = whole.operands[index.value];
  }
  return constantOf(module, part);
}

static MaybeBits foldOperation(const Module &module,
                               const Statement &statement) {
  SmallVector<uint64_t, 4> values;
  for (ParsedOperand operand : statement.operands) {
    MaybeBits value = constantOf(module, operand);
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  if (values.empty())
    return std::nullopt;
  values.resize(4);
  if (statement.opcode == Op::OpSelect)
    return values[values[0] ? 1 : 2];
  const Opcode *row = findOpcode(statement);
  if (!row || !row->fold)
    return std::nullopt;
  Instruction instruction{.decorations =
                              &module.decorationsOf(statement.result)};
  Id type = module.definition(statement.operands[0].value).type;
  return row->fold({values[0], values[1], values[2], values[3],
                    module.findType(type)->bits, instruction});
}

static MaybeBits fold(const Module &module, const Statement &statement) {
  switch (statement.opcode) {
  case Op::OpConstant:
  case Op::OpSpecConstant:
    return statement.operands[0].value;
  case Op::OpConstantTrue:
  case Op::OpSpecConstantTrue:
    return 1;
  case Op::OpConstantFalse:
  case Op::OpSpecConstantFalse:
  case Op::OpConstantNull:
    return 0;
  case Op::OpCompositeExtract:
    return foldExtract(module, statement.operands);
  default:
    return foldOperation(module, statement);
  }
}

MaybeBits foldConstant(const Module &module, const Statement &statement) {
  const Type *type = module.findType(statement.type);
  if (!statement.isGlobal || !type || type->kind != Type::Scalar)
    return std::nullopt;
  MaybeBits value = fold(module, statement);
  return value ? lowBits(*value, type->bits) : value;
}

} // namespace lanefuzz::spvm
