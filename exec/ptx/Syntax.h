// The body of a kernel as it is written: statements, and the names in scope.

#ifndef LANEFUZZ_EXEC_PTX_SYNTAX_H
#define LANEFUZZ_EXEC_PTX_SYNTAX_H

#include "exec/ptx/Lexer.h"
#include "exec/ptx/Module.h"

#include <variant>

namespace lanefuzz::ptx {

struct RegisterSymbol {
  Type type;
  uint32_t slot = Operand::noSlot;
};

/// `%r<9>` declares %r0 to %r8.
struct RegisterRange {
  Type type;
  uint64_t count;
};

struct VariableSymbol {
  uint64_t address;
};

struct LabelSymbol {
  size_t statement;
};

/// Declared by .branchtargets.
struct LabelList {
  std::vector<llvm::StringRef> labels;
};

using Symbol =
    std::variant<RegisterSymbol, VariableSymbol, LabelSymbol, LabelList>;

/// The module, or a pair of braces.
struct Scope {
  Scope *parent = nullptr;
  llvm::StringMap<Symbol> symbols;
  llvm::StringMap<RegisterRange> ranges;
};

/// A name, or else a literal.
struct Term {
  llvm::StringRef name;
  Literal literal{0};
  bool negated = false;
};

struct ParsedOperand {
  /// `a`, `{a, b}`, `a|b` and `[a+4]`. An address always has two terms.
  enum Shape { Single, Vector, Pair, Address };

  Shape shape = Single;
  llvm::SmallVector<Term, 2> terms;
};

struct Statement {
  Scope *scope;
  std::optional<Term> guard;
  llvm::StringRef mnemonic;
  /// Nothing if they have a form that no row takes, as those of a call do.
  std::optional<llvm::SmallVector<ParsedOperand, 4>> operands;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_SYNTAX_H
