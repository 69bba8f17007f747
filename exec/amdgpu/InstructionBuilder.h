// Fits the operands and modifiers of a statement to the row of its mnemonic.

#ifndef LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONBUILDER_H
#define LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONBUILDER_H

#include "exec/amdgpu/Syntax.h"

namespace lanefuzz::gcn {

/// Null if the statement has no row.
const Opcode *findRow(Statement &statement);

/// Appends the statement's operations to the instruction. Fails on anything in
/// the statement that it does not understand.
llvm::Error bindStatement(Statement &statement, const Target &target,
                          Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONBUILDER_H
