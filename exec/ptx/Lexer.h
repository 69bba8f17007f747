// Splits PTX into tokens, and keeps the first syntax error.

#ifndef LANEFUZZ_EXEC_PTX_LEXER_H
#define LANEFUZZ_EXEC_PTX_LEXER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace lanefuzz::ptx {

struct Literal {
  uint64_t value;
  /// 32 for 0f3F800000, 64 for 0d3FF0000000000000 and 1.0, and 0 for an
  /// integer.
  unsigned floatBits = 0;

  /// A float is converted to a float of this width.
  uint64_t valueAs(unsigned bits) const;

  static std::optional<Literal> parse(llvm::StringRef token);
};

/// A token is a string, a punctuation mark, a directive such as `.reg`, or a
/// word with all its dots, such as `ld.global.b32`. At the end and after an
/// error, tokens are empty.
class Lexer {
public:
  explicit Lexer(llvm::StringRef text) : text(text), rest(text) {
    rest.consume_front("\xef\xbb\xbf");
    take();
  }

  llvm::StringRef peek() const { return token; }
  llvm::StringRef take();
  bool atEnd() const { return token.empty(); }

  /// Takes the next token if it is `expected`.
  bool accept(llvm::StringRef expected);
  void expect(llvm::StringRef expected);
  llvm::StringRef expectName();
  /// An integer, which may have a minus sign.
  uint64_t expectInteger();

  /// Skips to the token after `last`.
  void skipPast(llvm::StringRef last);
  /// Takes the next token and the rest of its line.
  llvm::StringRef takeLine();

  void fail(const llvm::Twine &message);
  bool hasFailed() const { return !error.empty(); }
  llvm::Error takeError() const;

private:
  void skipBlanks();

  llvm::StringRef text, rest, token;
  std::string error;
};

/// Whether the token can name a register, a variable, a label or an opcode.
bool isName(llvm::StringRef token);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_LEXER_H
