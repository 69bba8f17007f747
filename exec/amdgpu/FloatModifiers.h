// What the float mode and the output modifiers do to the sources and to the
// result of any float instruction.

#ifndef LANEFUZZ_EXEC_AMDGPU_FLOATMODIFIERS_H
#define LANEFUZZ_EXEC_AMDGPU_FLOATMODIFIERS_H

#include "exec/amdgpu/Opcode.h"

namespace lanefuzz::gcn {

/// Call it only within `evaluateBothWays`.
Rounding roundingOf(Wave &wave, const Opcode &opcode);

/// The mode does not apply to bf16.
void flushDenormals(Type type, unsigned count, LaneValues &values);

/// Applies the mode, then omod, then clamp, to a float result.
void finishFloatResult(const Wave &wave, const Operation &operation,
                       const AluInputs &in, LaneValues &result);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_FLOATMODIFIERS_H
