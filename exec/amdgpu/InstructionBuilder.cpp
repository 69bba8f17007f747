// Reduces SDWA, op_sel, register halves, packed operands and implicit operands
// to one form: operations whose operands are fields of registers.

#include "exec/amdgpu/InstructionBuilder.h"

#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Family = Opcode::Family;
using Kind = Operand::Kind;
using Rest = Field::Rest;

class InstructionBuilder {
public:
  InstructionBuilder(Statement &statement, const Target &target,
                     const Opcode &opcode)
      : statement(statement), target(target), opcode(opcode),
        operation{&opcode} {}

  Error run(Instruction &instruction);

private:
  /// Notes the first thing that is not understood.
  void reject(const Twine &what) {
    if (problem.empty())
      problem = what.str();
  }

  Operand laneMask(unsigned index) const {
    return Operand::scalar(index, target.waveSize / 32);
  }
  int64_t takeValue(StringRef name, int64_t fallback = 0);
  Field takeSdwaField(StringRef name);
  Operand nextOperand(Type type);
  std::optional<Operand> implicitSource(unsigned index) const;
  void bindOperands();
  void bindCachePolicy();
  void bindOutputScale();
  void bindSdwa();
  void bindBytes();
  void bindPairs();
  void bindHalves();
  void bindPacked(Instruction &instruction);

  Statement &statement;
  const Target &target;
  const Opcode &opcode;
  Operation operation;
  unsigned operandsBound = 0;
  std::string problem;
};

} // namespace

int64_t InstructionBuilder::takeValue(StringRef name, int64_t fallback) {
  std::optional<StringRef> text = statement.take(name);
  std::optional<int64_t> value = text ? parseModifierValue(*text) : fallback;
  if (!value)
    reject("modifier " + name);
  return value.value_or(0);
}

Operand InstructionBuilder::nextOperand(Type type) {
  if (operandsBound == statement.operands.size()) {
    reject("too few operands");
    return {};
  }
  Operand operand;
  if (Error error = parseOperand(statement.operands[operandsBound++], type)
                        .moveInto(operand))
    reject(toString(std::move(error)));
  if ((operand.neg || operand.abs) && type.kind != Type::Kind::Float &&
      !opcode.has(Opcode::TakesSignModifiers))
    reject("neg or abs on an integer");
  return operand;
}

/// The source, if the assembly does not name it.
std::optional<Operand>
InstructionBuilder::implicitSource(unsigned index) const {
  Type type = opcode.sources[index];
  if (type.kind == Type::Kind::LaneIndex)
    return Operand{Kind::LaneIndex};
  if (type.kind == Type::Kind::Flag && opcode.family == Family::Scalar)
    return Operand{Kind::Scc};
  // v_div_fmas does not name its mask, nor does v_cndmask in VOPD.
  bool hasMore = operandsBound != statement.operands.size();
  if (type.kind == Type::Kind::Flag && !hasMore)
    return laneMask(Vcc);
  if (index + 1 != opcode.sources.size())
    return std::nullopt;
  if (opcode.has(Opcode::ReadsResult))
    return operation.result;
  if (opcode.has(Opcode::OmitsBase) && !hasMore)
    return Operand();
  if (opcode.has(Opcode::ReadsM0))
    return Operand::scalar(M0);
  if (opcode.has(Opcode::SavesExec))
    return Operand::scalar(Exec, type.bits / 32);
  if (opcode.laneFunction && !opcode.immediate.empty())
    return Operand{.kind = Kind::Constant,
                   .constant = uint64_t(operation.immediate)};
  return std::nullopt;
}

void InstructionBuilder::bindOperands() {
  if (!opcode.immediate.empty())
    operation.immediate = takeValue(opcode.immediate);
  if (opcode.result)
    operation.result = nextOperand(*opcode.result);
  if (opcode.has(Opcode::ReturnsInData)) {
    operation.result.dwords = opcode.memory.bytes / 4;
    operandsBound = 0;
  }

  operation.writesExec = statement.mnemonic.starts_with("v_cmpx");
  if (opcode.hasFlag && opcode.family == Family::Scalar)
    operation.flag = {Kind::Scc};
  else if (operation.writesExec && target.has(ChipFeature::NoSdstCmpx))
    operation.flag = laneMask(Exec);
  else if (opcode.hasFlag)
    operation.flag = nextOperand({});

  int64_t halves =
      opcode.has(Opcode::MixesPrecision) ? takeValue("op_sel_hi") : 0;
  for (auto [index, type] : enumerate(opcode.sources)) {
    if (halves >> index & 1) {
      Operand half =
          nextOperand({Type::Kind::Float, 16, opcode.has(Opcode::MixesBFloat)});
      half.isHalf = true;
      half.field.width = 16;
      operation.sources.push_back(half);
      continue;
    }
    if (opcode.has(Opcode::SplitsPairs) && (index == 1 || index == 3)) {
      operation.sources.push_back(Operand(operation.sources.back()));
      continue;
    }
    std::optional<Operand> implicit = implicitSource(index);
    operation.sources.push_back(implicit ? *implicit : nextOperand(type));
  }
  if (operandsBound != statement.operands.size())
    reject("too many operands");
}

/// The memory model in LLVM's AMDGPU guide says which bits an atomic load or
/// store has. Before gfx942 and gfx12 only a load has one.
void InstructionBuilder::bindCachePolicy() {
  using common::Scope;
  bool glc = statement.take("glc").has_value();
  bool sc0 = statement.take("sc0").has_value();
  bool sc1 = statement.take("sc1").has_value();
  StringRef scope = statement.take("scope").value_or("");
  if (sc1 || scope == "SCOPE_DEV" || scope == "SCOPE_SYS" ||
      (glc && opcode.memory.kind == MemoryForm::Kind::Load))
    operation.scope = Scope::Device;
  else if (sc0 || scope == "SCOPE_SE")
    operation.scope = Scope::Workgroup;
  // `offen` follows from the vector address, and the rest are hints.
  for (StringRef name : {"slc", "dlc", "nt", "th", "nv", "offen"})
    statement.take(name);
  operation.hasIndex = statement.take("idxen").has_value();
}

void InstructionBuilder::bindOutputScale() {
  operation.outputScale =
      Log2_64(takeValue("mul", 1)) - Log2_64(takeValue("div", 1));
}

Field InstructionBuilder::takeSdwaField(StringRef name) {
  std::optional<Field> field =
      StringSwitch<std::optional<Field>>(statement.take(name).value_or("DWORD"))
          .Case("BYTE_0", Field{0, 8})
          .Case("BYTE_1", Field{8, 8})
          .Case("BYTE_2", Field{16, 8})
          .Case("BYTE_3", Field{24, 8})
          .Case("WORD_0", Field{0, 16})
          .Case("WORD_1", Field{16, 16})
          .Case("DWORD", Field{0, 32})
          .Default(std::nullopt);
  if (!field)
    reject("modifier " + name);
  return field.value_or(Field());
}

void InstructionBuilder::bindSdwa() {
  operation.isSdwa = true;
  static constexpr StringLiteral selectors[] = {"src0_sel", "src1_sel"};
  for (auto [name, source, type] :
       zip(selectors, operation.sources, opcode.sources)) {
    Rest rest = source.field.rest;
    if (rest == Rest::Sign && type.kind == Type::Kind::Float)
      reject("sext on a float");
    source.field = takeSdwaField(name);
    source.field.rest = rest;
  }

  Field &field = operation.result.field;
  field = takeSdwaField("dst_sel");
  StringRef unused = statement.take("dst_unused").value_or("UNUSED_PAD");
  if (unused == "UNUSED_SEXT")
    field.rest = Rest::Sign;
  else if (unused == "UNUSED_PRESERVE")
    field.rest = Rest::Keep;
  else if (unused != "UNUSED_PAD")
    reject("modifier dst_unused");
  if (field.width == 32)
    field = {};
}

/// A source or a result of 8 bits is one byte of its register. Without
/// byte_sel, op_sel has two bits for the source, and its last ones are for the
/// result.
void InstructionBuilder::bindBytes() {
  int64_t selects = takeValue("op_sel");
  Operand &source = operation.sources[0], &result = operation.result;
  if (operation.sources.size() == 1)
    selects = selects >> 1 << 2;
  if (opcode.result->bits == 8) {
    result.field = {uint8_t(8 * takeValue("byte_sel", selects >> 2)), 8,
                    Rest::Keep};
    if (selects & 3)
      reject("modifier op_sel");
    return;
  }
  source.field = {uint8_t(8 * takeValue("byte_sel", selects & 3)), 8};
  if (opcode.result->bits == 16)
    result.field = {selects >> 2 ? uint8_t(16) : result.field.offset, 16,
                    Rest::Keep};
  else if (selects >> 2)
    reject("modifier op_sel");
}

/// A dot product chooses and negates the halves of its pairs as a packed
/// instruction does. With a 16-bit sum, op_sel chooses that and the result.
void InstructionBuilder::bindPairs() {
  const int64_t selects[] = {takeValue("op_sel"), takeValue("op_sel_hi", ~0)};
  const int64_t negated[] = {takeValue("neg_lo"), takeValue("neg_hi")};
  for (unsigned index = 0; index < 4; ++index) {
    Operand &source = operation.sources[index];
    unsigned pair = index / 2, half = index % 2;
    if (source.neg || source.abs)
      reject("neg or abs on a pair");
    // Chips differ in which half of an inline constant holds a bf16.
    if (opcode.sources[index].isBFloat && problem.empty() &&
        statement.operands[pair + 1].contains('.'))
      reject("an inline constant as a pair of bf16");
    source.field = {uint8_t(16 * (selects[half] >> pair & 1)), 16};
    source.neg = negated[half] >> pair & 1;
  }
  Operand &sum = operation.sources.back(), &result = operation.result;
  sum.neg |= negated[0] >> 2 & 1;
  if (opcode.result->bits != 16)
    return;
  sum.field = {selects[0] & 4 ? uint8_t(16) : sum.field.offset, 16};
  result.field = {selects[0] & 8 ? uint8_t(16) : result.field.offset, 16,
                  Rest::Keep};
}

/// op_sel has a bit for each source that the encoding has. Except in VOP3P and
/// v_cmpx, its last is for the result.
void InstructionBuilder::bindHalves() {
  StringRef list = statement.take("op_sel").value_or("[0]");
  std::optional<int64_t> bits = parseModifierValue(list);
  if (!bits)
    reject("modifier op_sel");
  uint64_t high = bits.value_or(0);
  bool resultIsHigh = opcode.has(Opcode::UsesHighHalf);
  if (!opcode.has(Opcode::SelectsDwords) &&
      !opcode.has(Opcode::MixesPrecision) && !operation.writesExec) {
    resultIsHigh = high >> list.count(',');
    high &= maskTrailingOnes<uint64_t>(list.count(','));
  }

  uint8_t width = opcode.has(Opcode::SelectsDwords) ? 32 : 16;
  for (auto [source, type] : zip(operation.sources, opcode.sources)) {
    if (source.field.rest == Rest::Sign)
      reject("sext without SDWA");
    if (high & 1) {
      if (type.bits != width && source.field.width != width)
        reject("modifier op_sel");
      source.field = {width, width};
    }
    high >>= 1;
  }

  bool writesHalf = opcode.result && opcode.result->bits == 16;
  if (high || (resultIsHigh && !writesHalf))
    reject("modifier op_sel");
  if (!writesHalf)
    return;
  Field &field = operation.result.field;
  bool zeroes = target.has(ChipFeature::ZeroesHigh16Bits) &&
                opcode.has(Opcode::ZeroesHighHalf);
  field = {resultIsHigh ? width : field.offset, width,
           zeroes && !resultIsHigh ? Rest::Zero : Rest::Keep};
  if (opcode.has(Opcode::ReadsResult))
    operation.sources.back().field = {field.offset, width};
}

void InstructionBuilder::bindPacked(Instruction &instruction) {
  const int64_t selects[] = {takeValue("op_sel"), takeValue("op_sel_hi", ~0)};
  uint8_t width = opcode.result->bits;
  bool isFloat = opcode.result->kind == Type::Kind::Float;
  for (unsigned half : {0, 1}) {
    Operation &part = instruction.operations.emplace_back(operation);
    // NEG is for floats, and an integer instruction ignores it.
    int64_t negated = takeValue(half ? "neg_hi" : "neg_lo");
    for (auto [index, source] : enumerate(part.sources)) {
      source.field = {uint8_t((selects[half] >> index & 1) * width), width};
      source.neg = isFloat && negated >> index & 1;
      if (width == 32 && source.kind != Kind::Vector &&
          target.has(ChipFeature::PackedFp32SingleSgpr))
        source.field.offset = 0;
      if (source.kind == Kind::Constant && source.constant != 0 &&
          source.field.offset == 32)
        reject("the upper dword of a constant");
      // Chips differ in whether v_pk_fmac_f16 repeats an inline constant.
      if (source.kind == Kind::Constant && opcode.has(Opcode::ReadsResult) &&
          source.constant != 0 && isUInt<16>(source.constant))
        reject("a constant of 16 bits");
    }
    if (width == 16)
      part.result.field = {uint8_t(16 * half), 16, Rest::Keep};
    else
      part.result = Operand::vector(operation.result.index + half);
  }
}

Error InstructionBuilder::run(Instruction &instruction) {
  bindOperands();
  if (opcode.has(Opcode::Saturates))
    operation.clamp = statement.take("clamp").has_value();
  if (opcode.result && opcode.result->kind == Type::Kind::Float)
    bindOutputScale();
  operation.scalesOffset = statement.take("scale_offset").has_value();
  if (opcode.memory.kind != MemoryForm::Kind::None)
    bindCachePolicy();
  if (opcode.matrix.kind != MatrixForm::Kind::None)
    operation.immediate = takeMatrixModifiers(opcode.matrix, statement);
  if (!statement.modifiers.empty())
    for (StringRef name : split(opcode.ignoredModifiers, ' '))
      statement.take(name);

  bool isSdwa = any_of(statement.modifiers, [](const auto &modifier) {
    return modifier.name == "src0_sel";
  });
  if (opcode.family == Family::Vector) {
    if (isSdwa)
      bindSdwa();
    else if (opcode.has(Opcode::SplitsPairs))
      bindPairs();
    else if (opcode.result &&
             (opcode.result->bits == 8 || opcode.sources[0].bits == 8))
      bindBytes();
    else
      bindHalves();
  }
  if (opcode.family == Family::Packed)
    bindPacked(instruction);
  else
    instruction.operations.push_back(operation);

  if (instruction.dpp && opcode.family != Family::Vector)
    reject("DPP");
  if (!statement.modifiers.empty())
    reject("modifier " + statement.modifiers.front().name);
  return problem.empty() ? Error::success() : createStringError(problem);
}

/// v_cmpx and the halves of VOPD share the rows of the plain instructions.
const Opcode *findRow(Statement &statement) {
  StringRef mnemonic = statement.mnemonic;
  auto returns = [](const Statement::Modifier &modifier) {
    return modifier.name == "glc" || modifier.name == "sc0" ||
           modifier.value.ends_with("RETURN");
  };
  if (mnemonic.contains("_atomic_") && any_of(statement.modifiers, returns))
    return findOpcode((mnemonic + ":return").str());
  if (statement.take("lds"))
    return findOpcode((mnemonic + ":lds").str());
  if (mnemonic.consume_front("v_cmpx_"))
    return findOpcode(("v_cmp_" + mnemonic).str());
  if (mnemonic.consume_front("v_dual_"))
    return findOpcode(("v_" + mnemonic).str());
  return findOpcode(mnemonic);
}

Error bindStatement(Statement &statement, const Target &target,
                    Instruction &instruction) {
  const Opcode *opcode = findRow(statement);
  if (!opcode)
    return makeError("unknown instruction");
  if (opcode->family != Family::Hint)
    return InstructionBuilder(statement, target, *opcode).run(instruction);
  instruction.operations.push_back({opcode});
  return Error::success();
}

} // namespace lanefuzz::gcn
