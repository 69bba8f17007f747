// Decodes modifiers, resolves names, and checks operands against a signature.

#include "exec/ptx/InstructionBuilder.h"

#include "exec/ptx/Opcode.h"
#include "exec/ptx/SpecialRegisters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::ptx {

static constexpr Type predicate{Type::Predicate, 1};

std::optional<Type> Type::parse(StringRef name) {
  if (name == "pred")
    return predicate;
  Type type;
  if (name.consume_front("bf"))
    type.kind = BFloat;
  else if (name.consume_front("f"))
    type.kind = Float;
  else if (name.consume_front("s"))
    type.kind = Signed;
  else if (name.consume_front("u"))
    type.kind = Unsigned;
  else if (!name.consume_front("b"))
    return std::nullopt;
  if (name == "16x2")
    return Type{type.kind, 16, 2};
  if (name == "32x2" && type.kind == Float)
    return Type{Float, 32, 2};
  if (!is_contained({"8", "16", "32", "64"}, name))
    return std::nullopt;
  name.getAsInteger(10, type.bits);
  return type;
}

/// Fills in the fields that stand for modifiers. The row's pattern decides
/// which modifiers an instruction may have.
static void decodeModifier(StringRef word, Instruction &instruction) {
  if (std::optional<Type> type = Type::parse(word)) {
    if (instruction.type.bits == 0)
      instruction.type = *type;
    instruction.sourceType = *type;
    return;
  }
  instruction.space = StringSwitch<Space>(word)
                          .Case("global", Space::Global)
                          .Case("const", Space::Const)
                          .Case("local", Space::Local)
                          .Case("param", Space::Param)
                          .Default(instruction.space);
  instruction.rounding = StringSwitch<RoundingMode>(word)
                             .Cases({"rz", "rzi"}, RoundingMode::TowardZero)
                             .Cases({"rm", "rmi"}, RoundingMode::TowardNegative)
                             .Cases({"rp", "rpi"}, RoundingMode::TowardPositive)
                             .Default(instruction.rounding);
  if (word == "v2" || word == "v4" || word == "v8")
    instruction.vectorSize = word[1] - '0';
  instruction.flushes |= word == "ftz";
  instruction.saturates |= word == "sat";
  instruction.hasRelu |= word == "relu";
  instruction.hasAbs |= word == "abs";
  instruction.setsCarry |= word == "cc";
}

static Symbol *lookUp(Scope *scope, StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  uint64_t number = 0;
  bool isNumbered = !name.substr(stem.size()).getAsInteger(10, number);
  for (; scope; scope = scope->parent) {
    if (auto found = scope->symbols.find(name); found != scope->symbols.end())
      return &found->second;
    auto range = scope->ranges.find(stem);
    if (isNumbered && range != scope->ranges.end() &&
        number < range->second.count)
      return &(scope->symbols[name] = RegisterSymbol{range->second.type});
  }
  return nullptr;
}

namespace {

/// Each of its functions returns whether the operands fit.
class InstructionBuilder {
public:
  InstructionBuilder(const Statement &statement, Kernel &kernel,
                     Instruction &instruction)
      : statement(statement), kernel(kernel), instruction(instruction) {}

  bool bindGuard();
  bool bindOperands(StringRef signature);

  /// A name that is neither declared nor a known special register.
  StringRef unknownName;

private:
  bool bindOperand(StringRef code, const ParsedOperand &written);
  bool bindTerms(ArrayRef<Term> terms, Type type, bool mayBeWider = false);
  bool bindLabels(const Term &term, bool isList);
  bool resolve(const Term &term, Operand &operand, bool mayBeWider);
  bool resolveSpecial(StringRef name, Operand &operand);
  Type typeOf(char code) const;

  const Statement &statement;
  Kernel &kernel;
  Instruction &instruction;
  bool bindsResult = false;
};

} // namespace

bool InstructionBuilder::resolveSpecial(StringRef name, Operand &operand) {
  const SpecialRegister *special = findSpecialRegister(name);
  if (!special) {
    unknownName = name;
    return false;
  }
  operand.slot = kernel.slots++;
  kernel.specialRegisters.emplace_back(operand.slot, special);
  return !bindsResult;
}

bool InstructionBuilder::resolve(const Term &term, Operand &operand,
                                 bool mayBeWider) {
  Type type = operand.type;
  operand.negated = term.negated;
  if (term.negated && (bindsResult || type != predicate))
    return false;
  if (term.name.empty()) {
    auto [value, floatBits] = term.literal;
    operand.value = type == predicate ? value != 0 : value;
    return !bindsResult &&
           (floatBits ? floatBits == type.bits : !type.isFloat());
  }
  if (term.name == "_")
    return bindsResult;

  Symbol *symbol = lookUp(statement.scope, term.name);
  if (!symbol)
    return resolveSpecial(term.name, operand);
  if (auto *variable = std::get_if<VariableSymbol>(symbol)) {
    operand.value = variable->address;
    return !bindsResult;
  }
  auto *reg = std::get_if<RegisterSymbol>(symbol);
  if (!reg)
    return false;
  if (reg->slot == Operand::noSlot)
    reg->slot = kernel.slots++;
  operand.slot = reg->slot;
  unsigned bits = reg->type.totalBits();
  return mayBeWider ? bits >= type.bits : bits == type.bits;
}

bool InstructionBuilder::bindTerms(ArrayRef<Term> terms, Type type,
                                   bool mayBeWider) {
  if (type.elements > 1)
    type = {Type::Bits, uint8_t(type.totalBits())};
  return all_of(terms, [&](const Term &term) {
    Operand &operand = bindsResult ? instruction.results.emplace_back()
                                   : instruction.sources.emplace_back();
    operand.type = type;
    return resolve(term, operand, mayBeWider);
  });
}

bool InstructionBuilder::bindLabels(const Term &term, bool isList) {
  ArrayRef<StringRef> names = term.name;
  if (isList) {
    auto *list = std::get_if<LabelList>(lookUp(statement.scope, term.name));
    if (!list)
      return false;
    names = list->labels;
  }
  return all_of(names, [&](StringRef name) {
    auto *label = std::get_if<LabelSymbol>(lookUp(statement.scope, name));
    if (label)
      instruction.sources.push_back(
          {.type = typeOf('u'), .value = label->statement});
    return label != nullptr;
  });
}

Type InstructionBuilder::typeOf(char code) const {
  Type type = instruction.type;
  switch (toLower(code)) {
  case 's':
    return instruction.sourceType;
  case 'w':
    return {type.kind, uint8_t(2 * type.bits)};
  case 'u':
    return {Type::Unsigned, 32};
  case 'p':
    return predicate;
  default:
    return type;
  }
}

bool InstructionBuilder::bindOperand(StringRef code,
                                     const ParsedOperand &written) {
  ArrayRef<Term> terms = written.terms;
  bool isSingle = written.shape == ParsedOperand::Single;
  bool isVector = written.shape == ParsedOperand::Vector;
  if (code == "address")
    return written.shape == ParsedOperand::Address &&
           bindTerms(terms, {Type::Unsigned, 64});
  if (code == "label" || code == "labels")
    return isSingle && bindLabels(terms[0], code == "labels");
  if (code == "vector")
    return (isSingle || isVector) && terms.size() == instruction.vectorSize &&
           bindTerms(terms, instruction.type, /*mayBeWider=*/true);
  if (code == "parts")
    return isVector && (terms.size() == 2 || terms.size() == 4) &&
           bindTerms(terms, {Type::Bits,
                             uint8_t(instruction.type.bits / terms.size())});
  if (code.ends_with("|p") && written.shape == ParsedOperand::Pair)
    return bindTerms(terms[0], typeOf(code[0])) &&
           bindTerms(terms[1], predicate);
  return isSingle && bindTerms(terms, typeOf(code[0]), isUpper(code[0]));
}

bool InstructionBuilder::bindOperands(StringRef signature) {
  instruction.results.clear();
  instruction.sources.clear();
  bindsResult = signature.contains('=');
  ArrayRef<ParsedOperand> rest = *statement.operands;
  while (!signature.empty()) {
    StringRef code;
    std::tie(code, signature) = signature.split(' ');
    if (code == "=")
      bindsResult = false;
    else if (rest.empty() || !bindOperand(code, rest.consume_front()))
      return false;
  }
  return rest.empty();
}

bool InstructionBuilder::bindGuard() {
  if (!statement.guard)
    return true;
  Operand guard{.type = predicate};
  if (!resolve(*statement.guard, guard, /*mayBeWider=*/false))
    return false;
  instruction.guard = guard;
  return true;
}

/// A form says which operands are immediates, and whether a flag is asked for.
static CoverageKey coverageKeyOf(StringRef mnemonic, const Instruction &bound) {
  CoverageKey key = {featureOf(mnemonic)};
  if (!bound.opcode->complete)
    return key;
  key.form = featureOf({bound.results.size()});
  for (const Operand &source : bound.sources)
    key.form = featureOf({key.form, source.slot == Operand::noSlot});
  return key;
}

Instruction bindStatement(const Statement &statement, Kernel &kernel) {
  Instruction instruction;
  SmallVector<StringRef, 6> words;
  statement.mnemonic.split(words, '.');
  for (StringRef word : drop_begin(words))
    decodeModifier(word, instruction);

  InstructionBuilder builder(statement, kernel, instruction);
  bool hasGoodGuard = builder.bindGuard();
  SmallVector<const Opcode *> rows = findOpcodes(words);
  for (const Opcode *row : rows) {
    if (hasGoodGuard && statement.operands &&
        builder.bindOperands(row->signature)) {
      instruction.opcode = row;
      instruction.coverageKey = coverageKeyOf(statement.mnemonic, instruction);
      return instruction;
    }
  }

  // Reasons are counted by their text, so they hold no name that is numbered.
  std::string mnemonic = statement.mnemonic.str();
  if (rows.empty())
    instruction.unknown = "instruction " + mnemonic;
  else if (builder.unknownName.starts_with("%"))
    instruction.unknown =
        "register " + builder.unknownName.rtrim("0123456789").str();
  else
    instruction.unknown = "operands of " + mnemonic;
  return instruction;
}

} // namespace lanefuzz::ptx
