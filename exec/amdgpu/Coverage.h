// Tells a tracer what an AMDGPU instruction is, and what it touches.

#ifndef LANEFUZZ_EXEC_AMDGPU_COVERAGE_H
#define LANEFUZZ_EXEC_AMDGPU_COVERAGE_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// The instruction must be one that can execute.
common::CoverageKey coverageKeyOf(const Instruction &instruction,
                                  const Target &target);

/// Call it before the instruction executes.
void trace(common::FeatureTracer &tracer, const Wave &wave,
           const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_COVERAGE_H
