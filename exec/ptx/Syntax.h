// PTX as it is written: declarations, statements, and the names in scope.

#ifndef LANEFUZZ_EXEC_PTX_SYNTAX_H
#define LANEFUZZ_EXEC_PTX_SYNTAX_H

#include "exec/ptx/Lexer.h"
#include "exec/ptx/Module.h"

#include "llvm/ADT/StringMap.h"

#include <variant>

namespace lanefuzz::ptx {

struct RegisterSymbol {
  Type type;
  /// Nothing until the code names it.
  std::optional<uint32_t> slot;
};

/// `%r<9>` declares %r0 to %r8.
struct RegisterRange {
  Type type;
  uint64_t count;
};

/// A variable whose address is a fixed slot plus a constant.
struct VariableSymbol {
  FixedSlot base;
  uint64_t offset;
};

struct SharedSymbol {
  unsigned index;
};

struct FunctionSymbol {
  unsigned index;
};

struct LabelSymbol {
  size_t instruction;
};

/// Declared by .branchtargets.
struct LabelList {
  std::vector<llvm::StringRef> labels;
};

using Symbol = std::variant<RegisterSymbol, VariableSymbol, SharedSymbol,
                            FunctionSymbol, LabelSymbol, LabelList>;

/// The module, or a pair of braces.
struct NameScope {
  /// Null if it is not declared here or further out.
  Symbol *lookUp(llvm::StringRef name);
  void declare(Lexer &lexer, llvm::StringRef name, Symbol symbol);

  NameScope *parent = nullptr;
  llvm::StringMap<Symbol> symbols;
  llvm::StringMap<RegisterRange> ranges;
};

/// What follows the state space in `.local .align 8 .b8 depot[16]`.
struct Declaration {
  /// Reads the type and its attributes.
  static Declaration parse(Lexer &lexer);
  /// A copy, with the next name and its dimensions.
  Declaration parseName(Lexer &lexer) const;
  /// Returns its offset in a state space, which grows by it.
  uint64_t allocate(Lexer &lexer, uint64_t &spaceBytes, uint64_t limit) const;

  llvm::StringRef name;
  Type type;
  uint64_t alignment = 1, size = 0;
  bool isPointer = false, isVector = false;
  /// It has `[]`, and `size` is that of one element.
  bool isUnsized = false;
};

/// A name, or else a literal.
struct Term {
  /// Nothing if the next tokens are no term.
  static std::optional<Term> parse(Lexer &lexer);

  llvm::StringRef name;
  Literal literal{0};
  bool negated = false;
  /// From `name+4`.
  uint64_t offset = 0;
};

struct ParsedOperand {
  /// `a`, `{a, b}`, `a|b`, `[a+4]` and `(a, b)`.
  enum Shape { Single, Vector, Pair, Address, List };

  static std::optional<ParsedOperand> parse(Lexer &lexer);

  Shape shape = Single;
  llvm::SmallVector<Term, 1> terms;
};

struct Statement {
  NameScope *scope;
  std::optional<Term> guard;
  llvm::StringRef mnemonic;
  /// Nothing if they have a form that no row takes.
  std::optional<llvm::SmallVector<ParsedOperand, 4>> operands;
  llvm::StringRef text;
  SourceLine source;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_SYNTAX_H
