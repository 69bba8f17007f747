// Resolves names, and checks operands against a signature.

#include "exec/ptx/InstructionBuilder.h"

#include "exec/ptx/Opcode.h"
#include "exec/ptx/SpecialRegisters.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

static constexpr Type predicate{Type::Predicate, 1};
static constexpr Type u32{Type::Unsigned, 32}, u64{Type::Unsigned, 64};

namespace {

/// Each of its functions returns whether the operands fit.
class InstructionBuilder {
public:
  InstructionBuilder(const Statement &statement, Function &function,
                     Instruction &instruction)
      : statement(statement), function(function), instruction(instruction) {}

  bool bindGuard();
  bool bindOperands(StringRef signature);

  /// A name that is neither declared nor a known special register.
  StringRef unknownName;

private:
  bool bindOperand(StringRef code, const ParsedOperand &written);
  bool bindTerms(ArrayRef<Term> terms, Type type, bool mayBeWider = false);
  bool bindTerm(const Term &term, Type type, bool mayBeWider);
  bool bindRegister(RegisterSymbol &reg, Type type, uint64_t constant);
  bool bindSymbol(Symbol &symbol, Type type, uint64_t offset);
  bool bindAddress(const Term &term);
  bool bindLabels(const Term &term, bool isList);
  bool bindClock(const Term &term);
  bool bindCall(ArrayRef<ParsedOperand> operands);
  bool bindArguments(const ParsedOperand &list);
  bool add(Type type, uint32_t slot, uint64_t constant = 0);
  Type typeOf(char code) const;

  RegisterSymbol *findRegister(const Term &term) const {
    return std::get_if<RegisterSymbol>(statement.scope->lookUp(term.name));
  }
  /// The slot that is filled with the key's value on entry.
  template <typename Map, typename Key>
  uint32_t slotOf(Map &slots, Key key) {
    auto [entry, isNew] = slots.try_emplace(key, function.slots);
    function.slots += isNew;
    return entry->second;
  }

  const Statement &statement;
  Function &function;
  Instruction &instruction;
  bool bindsResult = false;
};

} // namespace

bool InstructionBuilder::add(Type type, uint32_t slot, uint64_t constant) {
  if (type.bits > 64)
    return false;
  if (bindsResult)
    instruction.results.emplace_back(type, slot, constant);
  else
    instruction.sources.emplace_back(type, slot, constant);
  return true;
}

bool InstructionBuilder::bindRegister(RegisterSymbol &reg, Type type,
                                      uint64_t constant) {
  if (!reg.slot) {
    reg.slot = function.slots;
    function.slots += divideCeil(reg.type.totalBits(), 64);
  }
  if (type.bits == 128)
    return add(u64, *reg.slot) && add(u64, *reg.slot + 1);
  return add(type, *reg.slot, constant);
}

/// Binds the address of a variable or a function.
bool InstructionBuilder::bindSymbol(Symbol &symbol, Type type,
                                    uint64_t offset) {
  if (auto *shared = std::get_if<SharedSymbol>(&symbol))
    return add(type, slotOf(function.sharedVariables, shared->index), offset);
  if (auto *variable = std::get_if<VariableSymbol>(&symbol))
    return isUIntN(type.bits, variable->offset) &&
           add(type, variable->base, variable->offset + offset);
  auto *callee = std::get_if<FunctionSymbol>(&symbol);
  if (!callee || type.bits != 64)
    return false;
  function.callees.push_back(callee->index);
  return add(type, ZeroSlot, Module::addressOfFunction(callee->index));
}

bool InstructionBuilder::bindTerm(const Term &term, Type type,
                                  bool mayBeWider) {
  if (term.negated && (bindsResult || type != predicate))
    return false;
  if (term.name.empty()) {
    const Literal &literal = term.literal;
    uint64_t value = literal.valueAs(type.bits) + term.offset;
    bool fits = !literal.floatBits ? !type.isFloat()
                : type.isFloat()   ? type.bits >= 32
                                   : type.bits == literal.floatBits;
    return !bindsResult && fits &&
           add(type, ZeroSlot,
               type == predicate ? (value != 0) != term.negated : value);
  }
  if (term.name == "_")
    return bindsResult && add(type, SinkSlot);

  Symbol *symbol = statement.scope->lookUp(term.name);
  if (auto *reg = std::get_if<RegisterSymbol>(symbol)) {
    unsigned bits = reg->type.totalBits();
    return term.offset == 0 &&
           (mayBeWider ? bits >= type.totalBits() : bits == type.totalBits()) &&
           bindRegister(*reg, type, term.negated);
  }
  if (symbol)
    return !bindsResult && bindSymbol(*symbol, type, term.offset);
  const SpecialRegister *special = findSpecialRegister(term.name);
  if (!special)
    unknownName = term.name;
  return special && !bindsResult &&
         add(type, slotOf(function.specialRegisters, special),
             term.offset + term.negated);
}

bool InstructionBuilder::bindTerms(ArrayRef<Term> terms, Type type,
                                   bool mayBeWider) {
  if (type.elements > 1)
    type = {Type::Bits, uint8_t(type.totalBits())};
  return all_of(terms, [&](const Term &term) {
    return bindTerm(term, type, mayBeWider);
  });
}

bool InstructionBuilder::bindAddress(const Term &term) {
  RegisterSymbol *reg = findRegister(term);
  if (!reg || term.negated)
    return bindTerms(term, u64);
  unsigned bits = reg->type.totalBits();
  return (bits == 64 || (bits == 32 && instruction.allowsShortAddresses)) &&
         bindRegister(*reg, bits == 64 ? u64 : u32, term.offset);
}

bool InstructionBuilder::bindLabels(const Term &term, bool isList) {
  ArrayRef<StringRef> names = term.name;
  if (isList) {
    auto *list = std::get_if<LabelList>(statement.scope->lookUp(term.name));
    if (!list)
      return false;
    names = list->labels;
  }
  return all_of(names, [&](StringRef name) {
    auto *label = std::get_if<LabelSymbol>(statement.scope->lookUp(name));
    return label && add(u32, ZeroSlot, label->instruction);
  });
}

/// The operand is how many low bits of the clock to drop.
bool InstructionBuilder::bindClock(const Term &term) {
  return is_contained({"%clock", "%clock_hi", "%clock64", "%globaltimer",
                       "%globaltimer_lo", "%globaltimer_hi"},
                      term.name) &&
         add(u32, ZeroSlot, term.name.ends_with("_hi") ? 32 : 0);
}

/// Each is a register, an immediate, or the address of a .param variable.
bool InstructionBuilder::bindArguments(const ParsedOperand &list) {
  return all_of(list.terms, [&](const Term &term) {
    Symbol *symbol = statement.scope->lookUp(term.name);
    if (auto *variable = std::get_if<VariableSymbol>(symbol))
      return variable->base == FrameSlot &&
             add(u64, FrameSlot, variable->offset);
    if (auto *reg = std::get_if<RegisterSymbol>(symbol))
      return reg->type.bits <= 64 && bindTerms(term, reg->type);
    return bindTerms(term, term.literal.floatBits == 32 ? u32 : u64);
  });
}

/// `(results), callee, (arguments), prototype`, of which only the callee is
/// always there. It becomes the first source.
bool InstructionBuilder::bindCall(ArrayRef<ParsedOperand> operands) {
  auto nextIs = [&](ParsedOperand::Shape shape) {
    return !operands.empty() && operands.front().shape == shape;
  };
  bindsResult = true;
  if (nextIs(ParsedOperand::List) && !bindArguments(operands.consume_front()))
    return false;
  bindsResult = false;
  if (!nextIs(ParsedOperand::Single) ||
      !bindTerms(operands.consume_front().terms, u64))
    return false;
  function.callsIndirectly |= instruction.sources[0].isRegister();
  if (nextIs(ParsedOperand::List) && !bindArguments(operands.consume_front()))
    return false;
  return operands.size() == size_t(nextIs(ParsedOperand::Single));
}

Type InstructionBuilder::typeOf(char code) const {
  Type type = instruction.type;
  switch (toLower(code)) {
  case 's':
    return instruction.sourceType;
  case 'w':
    return {type.kind, uint8_t(2 * type.bits)};
  case 'u':
    return u32;
  case 'd':
    return u64;
  case 'f':
    return {Type::Float, 32};
  case 'p':
    return predicate;
  default:
    return type;
  }
}

bool InstructionBuilder::bindOperand(StringRef code,
                                     const ParsedOperand &written) {
  ArrayRef<Term> terms = written.terms;
  Type type = instruction.type;
  bool isSingle = written.shape == ParsedOperand::Single;
  bool isVector = written.shape == ParsedOperand::Vector;
  if (code == "address")
    return written.shape == ParsedOperand::Address && bindAddress(terms[0]);
  if (code == "label" || code == "labels")
    return isSingle && bindLabels(terms[0], code == "labels");
  if (code == "clock")
    return isSingle && bindClock(terms[0]);
  if (code == "vector")
    return (isSingle || isVector) && terms.size() == instruction.vectorSize &&
           bindTerms(terms, type, /*mayBeWider=*/true);
  if (code == "fragment")
    return (isSingle || isVector) && all_of(terms, [&](const Term &term) {
             return bindTerms(term, type.bits == 64 ? u64 : u32);
           });
  if (code == "parts")
    return isVector && (terms.size() == 2 || terms.size() == 4) &&
           type.bits >= 8 * terms.size() &&
           bindTerms(terms, {Type::Bits, uint8_t(type.bits / terms.size())});
  if (code.ends_with("|p") && written.shape == ParsedOperand::Pair)
    return bindTerms(terms[0], typeOf(code[0])) &&
           bindTerms(terms[1], predicate);
  // Inline assembly often puts a scalar in braces.
  return (isSingle || (isVector && terms.size() == 1)) &&
         bindTerms(terms, typeOf(code[0]), isUpper(code[0]));
}

bool InstructionBuilder::bindOperands(StringRef signature) {
  instruction.results.clear();
  instruction.sources.clear();
  ArrayRef<ParsedOperand> rest = *statement.operands;
  if (signature == "call")
    return bindCall(rest);
  if (instruction.hasCacheHint && !rest.empty())
    rest = rest.drop_back();
  bindsResult = signature.contains('=');
  while (!signature.empty()) {
    StringRef code;
    std::tie(code, signature) = signature.split(' ');
    if (code.consume_back("?") &&
        rest.size() <= signature.count(' ') + !signature.empty())
      continue;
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
  if (!bindTerms(*statement.guard, predicate))
    return false;
  instruction.guard = instruction.sources.pop_back_val();
  return true;
}

/// A form says which operands are immediates, and whether a flag is asked for.
static CoverageKey coverageKeyOf(StringRef mnemonic, const Instruction &bound) {
  CoverageKey key = {featureOf(mnemonic)};
  if (!bound.opcode->complete)
    return key;
  key.form = featureOf({bound.results.size()});
  for (const Operand &source : bound.sources)
    key.form = featureOf({key.form, !source.isRegister()});
  return key;
}

void bindStatement(const Statement &statement, Function &function,
                   MnemonicCache &mnemonics, Instruction &instruction) {
  auto [entry, isNew] = mnemonics.try_emplace(statement.mnemonic);
  Mnemonic &mnemonic = entry->second;
  if (isNew) {
    SmallVector<StringRef, 8> words;
    statement.mnemonic.split(words, '.');
    mnemonic = {decodeModifiers(words), findOpcodes(words)};
  }
  static_cast<Modifiers &>(instruction) = mnemonic.modifiers;
  instruction.text = statement.text;
  instruction.source = statement.source;

  InstructionBuilder builder(statement, function, instruction);
  bool hasGoodGuard = builder.bindGuard();
  for (const Opcode *row : mnemonic.rows) {
    if (hasGoodGuard && statement.operands &&
        builder.bindOperands(row->signature) &&
        (!row->accepts || row->accepts(instruction))) {
      instruction.opcode = row;
      instruction.coverageKey = coverageKeyOf(statement.mnemonic, instruction);
      return;
    }
  }

  // Reasons are counted by their text, so they hold no name that is numbered.
  if (mnemonic.rows.empty())
    instruction.unknown = "instruction " + statement.mnemonic.str();
  else if (builder.unknownName.starts_with("%"))
    instruction.unknown =
        "register " + builder.unknownName.rtrim("0123456789").str();
  else
    instruction.unknown = "operands of " + statement.mnemonic.str();
}

} // namespace lanefuzz::ptx
