// The input variables that tell an invocation where it is.

#ifndef LANEFUZZ_EXEC_SPIRV_BUILTINS_H
#define LANEFUZZ_EXEC_SPIRV_BUILTINS_H

#include "exec/spirv/Subgroup.h"

namespace lanefuzz::spvm {

/// Sets `variable` in the active lanes, or ends the run as unsupported.
void writeBuiltIn(Subgroup &group, spv::BuiltIn builtIn, Value variable);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_BUILTINS_H
