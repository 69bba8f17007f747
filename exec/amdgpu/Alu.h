// Executes the instructions whose row has a lane function.

#ifndef LANEFUZZ_EXEC_AMDGPU_ALU_H
#define LANEFUZZ_EXEC_AMDGPU_ALU_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

void executeScalar(Wave &wave, const Operation &operation);
void executeVector(Wave &wave, const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_ALU_H
