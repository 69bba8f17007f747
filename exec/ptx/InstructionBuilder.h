// Turns a statement into an instruction.

#ifndef LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H
#define LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H

#include "exec/ptx/Syntax.h"

namespace lanefuzz::ptx {

/// Takes the first row that fits the mnemonic and the operands, and gives the
/// registers slots in `kernel`. If none fits, the instruction says why.
Instruction bindStatement(const Statement &statement, Kernel &kernel);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_INSTRUCTIONBUILDER_H
