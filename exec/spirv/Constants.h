// Works out scalar constants while a module is read, since the length of an
// array or the size of a workgroup may be an expression of them.

#ifndef LANEFUZZ_EXEC_SPIRV_CONSTANTS_H
#define LANEFUZZ_EXEC_SPIRV_CONSTANTS_H

#include "exec/spirv/Module.h"

namespace lanefuzz::spvm {

/// Nothing unless the statement is a scalar constant, or an integer expression
/// of those before it.
std::optional<uint64_t> foldConstant(const Module &module,
                                     const Statement &statement);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_CONSTANTS_H
