// The tokens and literals of PTX.

#include "exec/ptx/Lexer.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

using namespace llvm;

namespace lanefuzz::ptx {

/// Whether it starts as 1.5 or 1e3 do.
static bool isDecimalFloat(StringRef token) {
  StringRef tail = token.drop_while(isDigit);
  return tail.size() != token.size() &&
         (tail.starts_with(".") || tail.starts_with_insensitive("e"));
}

uint64_t Literal::valueAs(unsigned bits) const {
  if (floatBits == 64 && bits == 32)
    return std::bit_cast<uint32_t>(float(std::bit_cast<double>(value)));
  if (floatBits == 32 && bits == 64)
    return std::bit_cast<uint64_t>(
        double(std::bit_cast<float>(uint32_t(value))));
  return value;
}

std::optional<Literal> Literal::parse(StringRef token) {
  if (double decimal = 0; isDecimalFloat(token)) {
    if (token.getAsDouble(decimal))
      return std::nullopt;
    return Literal{std::bit_cast<uint64_t>(decimal), 64};
  }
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
    char c = text[length];
    if (c == '.' && length != 0 && text[0] == '.')
      break;
    if (isWordCharacter(c) || ((c == '-' || c == '+') && isDecimalFloat(text) &&
                               toLower(text[length - 1]) == 'e'))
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

StringRef Lexer::takeLine() {
  StringRef tail = rest.substr(0, rest.find('\n'));
  token = {token.data(), token.size() + tail.size()};
  rest = rest.drop_front(tail.size());
  return take();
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
