// Turns a statement into an instruction.

#ifndef LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H
#define LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H

#include "exec/ptx/Syntax.h"

namespace lanefuzz::ptx {

struct Mnemonic {
  Modifiers modifiers;
  /// Those whose pattern matches.
  llvm::SmallVector<const Opcode *> rows;
};

using MnemonicCache = llvm::StringMap<Mnemonic>;

/// Takes the first row that fits the mnemonic and the operands, and gives the
/// registers slots in `function`. If none fits, the instruction says why.
void bindStatement(const Statement &statement, Function &function,
                   MnemonicCache &mnemonics, Instruction &instruction);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H
