// Executes the instructions of one wave, and checks that each has waited for
// what it depends on.

#ifndef LANEFUZZ_EXEC_AMDGPU_HAZARDCHECKER_H
#define LANEFUZZ_EXEC_AMDGPU_HAZARDCHECKER_H

#include "exec/amdgpu/Opcode.h"
#include "exec/amdgpu/SgprHazards.h"
#include "exec/amdgpu/ValuHazards.h"
#include "exec/amdgpu/WaitCounters.h"
#include "exec/amdgpu/WaitStates.h"

namespace lanefuzz::gcn {

class HazardChecker {
public:
  void checkAndExecute(Wave &wave, const Instruction &instruction) {
    if (!instruction.canExecute())
      return execute(wave, instruction);
    counters.beforeExecute(wave, instruction);
    if (wave.has(ChipFeature::ValuWriteHazards)) {
      waitStates.beforeExecute(wave, instruction);
    } else {
      valuHazards.beforeExecute(wave, instruction);
      sgprHazards.beforeExecute(wave, instruction);
    }
    execute(wave, instruction);
    counters.afterExecute(wave, instruction);
  }

private:
  WaitCounters counters;
  WaitStates waitStates;
  ValuHazards valuHazards;
  SgprHazards sgprHazards;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_HAZARDCHECKER_H
