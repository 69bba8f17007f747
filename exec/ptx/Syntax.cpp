// Reads declarations and operands, and looks names up.

#include "exec/ptx/Syntax.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

Symbol *NameScope::lookUp(StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  for (NameScope *scope = this; scope; scope = scope->parent) {
    if (auto found = scope->symbols.find(name); found != scope->symbols.end())
      return &found->second;
    auto range = scope->ranges.find(stem);
    uint64_t number = 0;
    if (range != scope->ranges.end() &&
        !name.substr(stem.size()).getAsInteger(10, number) &&
        number < range->second.count)
      return &(scope->symbols[name] = RegisterSymbol{range->second.type});
  }
  return nullptr;
}

void NameScope::declare(Lexer &lexer, StringRef name, Symbol symbol) {
  if (!symbols.try_emplace(name, std::move(symbol)).second)
    lexer.fail("'" + name + "' is declared twice");
}

Declaration Declaration::parse(Lexer &lexer) {
  Declaration declaration;
  unsigned elements = 1;
  while (lexer.peek().starts_with(".")) {
    StringRef word = lexer.take().drop_front();
    if (std::optional<Type> type = Type::parse(word)) {
      declaration.type = *type;
    } else if (is_contained({"v2", "v4", "v8"}, word)) {
      elements = word[1] - '0';
    } else if (word == "align") {
      // After .ptr it describes what the parameter points to.
      uint64_t alignment = lexer.expectInteger();
      if (!isPowerOf2_64(alignment) || alignment > maxStackBytes)
        lexer.fail("bad alignment");
      else if (!declaration.isPointer)
        declaration.alignment = alignment;
    } else if (word == "ptr") {
      declaration.isPointer = true;
    } else if (word == "attribute") {
      lexer.skipPast(")");
    } else if (!declaration.isPointer) {
      lexer.fail("unknown attribute '." + word + "'");
    }
  }
  declaration.isVector = elements > 1;
  declaration.size = elements * divideCeil(declaration.type.totalBits(), 8);
  declaration.alignment = std::max(declaration.alignment, declaration.size);
  if (declaration.size == 0)
    lexer.fail("expected a type");
  return declaration;
}

Declaration Declaration::parseName(Lexer &lexer) const {
  Declaration named = *this;
  named.name = lexer.expectName();
  while (lexer.accept("[")) {
    if (lexer.peek() == "]")
      named.isUnsized = true;
    else
      named.size = SaturatingMultiply(named.size, lexer.expectInteger());
    lexer.expect("]");
  }
  return named;
}

uint64_t Declaration::allocate(Lexer &lexer, uint64_t &spaceBytes,
                               uint64_t limit) const {
  uint64_t offset = alignTo(spaceBytes, alignment);
  if (SaturatingAdd(offset, size) > limit)
    lexer.fail("'" + name + "' is too large: its state space holds " +
               Twine(limit) + " bytes");
  else
    spaceBytes = offset + size;
  return offset;
}

static std::optional<Literal> parseLiteral(Lexer &lexer) {
  bool negative = lexer.accept("-");
  std::optional<Literal> literal = Literal::parse(lexer.peek());
  if (!literal)
    return std::nullopt;
  lexer.take();
  if (negative)
    literal->value = literal->floatBits
                         ? literal->value ^ signBit(literal->floatBits)
                         : -literal->value;
  return literal;
}

/// Returns false if a `+` comes without an integer.
static bool parseOffset(Lexer &lexer, Term &term) {
  while (lexer.accept("+")) {
    std::optional<Literal> literal = parseLiteral(lexer);
    if (!literal || literal->floatBits)
      return false;
    term.offset += literal->value;
  }
  return true;
}

std::optional<Term> Term::parse(Lexer &lexer) {
  Term term;
  term.negated = lexer.accept("!");
  if (isName(lexer.peek()))
    term.name = lexer.take();
  else if (std::optional<Literal> literal = parseLiteral(lexer))
    term.literal = *literal;
  else
    return std::nullopt;
  if (!term.literal.floatBits && !parseOffset(lexer, term))
    return std::nullopt;
  return term;
}

std::optional<ParsedOperand> ParsedOperand::parse(Lexer &lexer) {
  ParsedOperand operand;
  auto addTerm = [&] {
    std::optional<Term> term = Term::parse(lexer);
    if (term)
      operand.terms.push_back(*term);
    return term.has_value();
  };
  auto addTerms = [&](StringRef last) {
    do {
      if (!addTerm())
        return false;
    } while (lexer.accept(","));
    return lexer.accept(last);
  };

  bool isGood;
  if (lexer.accept("{")) {
    operand.shape = Vector;
    isGood = addTerms("}");
  } else if (lexer.accept("(")) {
    operand.shape = List;
    isGood = lexer.accept(")") || addTerms(")");
  } else if (lexer.accept("[")) {
    operand.shape = Address;
    isGood = addTerm() && lexer.accept("]");
  } else {
    isGood = addTerm();
    if (isGood && lexer.accept("|")) {
      operand.shape = Pair;
      isGood = addTerm();
    }
  }
  if (!isGood)
    return std::nullopt;
  return operand;
}

} // namespace lanefuzz::ptx
