// The tokens and literals of PTX.

#include "exec/ptx/Lexer.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

std::optional<Literal> Literal::parse(StringRef token) {
  Literal literal{0};
  if (token.consume_front_insensitive("0f"))
    literal.floatBits = 32;
  else if (token.consume_front_insensitive("0d"))
    literal.floatBits = 64;
  else
    token.consume_back("U");
  if (literal.floatBits && token.size() != literal.floatBits / 4)
    return std::nullopt;
  if (token.getAsInteger(literal.floatBits ? 16 : 0, literal.value))
    return std::nullopt;
  return literal;
}

static bool isWordCharacter(char c) {
  return isAlnum(c) || c == '_' || c == '$' || c == '%' || c == '.';
}

bool isName(StringRef token) {
  return !token.empty() && isWordCharacter(token[0]) && !isDigit(token[0]) &&
         token[0] != '.';
}

static size_t tokenLength(StringRef text) {
  if (text.starts_with("\""))
    return std::min(text.find('"', 1), text.size() - 1) + 1;
  size_t length = 0;
  while (length < text.size()) {
    if (isWordCharacter(text[length]))
      ++length;
    else if (length != 0 && text.substr(length).starts_with("::"))
      length += 2;
    else
      break;
  }
  return std::max<size_t>(length, 1);
}

void Lexer::skipBlanks() {
  while (true) {
    rest = rest.drop_while(isSpace);
    if (rest.starts_with("//"))
      rest = rest.substr(rest.find('\n'));
    else if (rest.consume_front("/*"))
      rest = rest.substr(rest.find("*/")).substr(2);
    else
      return;
  }
}

StringRef Lexer::take() {
  StringRef taken = token;
  skipBlanks();
  token = rest.take_front(tokenLength(rest));
  rest = rest.drop_front(token.size());
  return taken;
}

bool Lexer::accept(StringRef expected) {
  if (token != expected)
    return false;
  take();
  return true;
}

void Lexer::expect(StringRef expected) {
  if (!accept(expected))
    fail("expected '" + expected + "'");
}

StringRef Lexer::expectName() {
  if (!isName(token))
    fail("expected a name");
  return take();
}

uint64_t Lexer::expectInteger() {
  bool negative = accept("-");
  std::optional<Literal> literal = Literal::parse(token);
  if (!literal || literal->floatBits) {
    fail("expected an integer");
    return 0;
  }
  take();
  return negative ? -literal->value : literal->value;
}

void Lexer::skipPast(StringRef last) {
  while (!atEnd() && token != last)
    take();
  expect(last);
}

void Lexer::skipLine() {
  rest = rest.substr(rest.find('\n'));
  take();
}

void Lexer::fail(const Twine &message) {
  if (error.empty()) {
    size_t line = text.drop_back(rest.size()).count('\n') + 1;
    error = ("malformed PTX in line " + Twine(line) + ": " + message).str();
  }
  token = rest = {};
}

Error Lexer::takeError() const {
  return error.empty() ? Error::success() : createStringError(error);
}

} // namespace lanefuzz::ptx
