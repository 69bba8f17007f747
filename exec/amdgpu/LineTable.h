// Finds the source line of an instruction in a code object's DWARF.

#ifndef LANEFUZZ_EXEC_AMDGPU_LINETABLE_H
#define LANEFUZZ_EXEC_AMDGPU_LINETABLE_H

#include "exec/amdgpu/CodeObject.h"

namespace lanefuzz::gcn {

/// Such as "scan.hpp:40, inlined at scan.hip:12". Empty if there is none.
std::string sourceLineAt(const CodeObject &object, uint64_t offset);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_LINETABLE_H
