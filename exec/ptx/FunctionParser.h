// Reads a kernel or a .func.

#ifndef LANEFUZZ_EXEC_PTX_FUNCTIONPARSER_H
#define LANEFUZZ_EXEC_PTX_FUNCTIONPARSER_H

#include "exec/ptx/InstructionBuilder.h"

namespace lanefuzz::ptx {

/// What the parsers of a module's parts share.
struct ModuleContext {
  explicit ModuleContext(llvm::StringRef text);

  /// Reads variables if the next token is .global, .const or .shared.
  bool acceptVariables(NameScope &scope, bool isExtern);

  Module module;
  Lexer lexer;
  NameScope globals;
  MnemonicCache mnemonics;
  uint64_t variableBytes = 0;
};

/// Starts after `.entry` or `.func`, and reads a declaration or a definition.
void parseFunction(ModuleContext &context, bool isKernel);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_FUNCTIONPARSER_H
