// Executes the instructions of one wave, and checks that each has waited for
// what it depends on.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITS_H
#define LANEFUZZ_EXEC_AMDGPU_WAITS_H

#include "exec/amdgpu/Counters.h"
#include "exec/amdgpu/Opcode.h"
#include "exec/amdgpu/WaitStates.h"

namespace lanefuzz::gcn {

class Waits {
public:
  void checkAndExecute(Wave &wave, const Instruction &instruction) {
    if (instruction.canExecute()) {
      counters.admit(wave, instruction);
      waitStates.admit(wave, instruction);
    }
    if (!wave.ending)
      execute(wave, instruction);
  }

private:
  Counters counters;
  WaitStates waitStates;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITS_H
