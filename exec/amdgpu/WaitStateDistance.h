// Counts the wait states between two instructions, and reports too few.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITSTATEDISTANCE_H
#define LANEFUZZ_EXEC_AMDGPU_WAITSTATEDISTANCE_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// An earlier instruction.
struct EarlierInstruction {
  /// The wave's count of wait states just after it.
  uint64_t time = 0;
  Site site = 0;
};

/// The instruction that is about to execute, and the count just before it.
struct WaitStateDistance {
  Wave &wave;
  const Instruction &instruction;
  uint64_t now;

  uint64_t since(const EarlierInstruction &first) const {
    return now - first.time;
  }

  void require(unsigned waitStates, const EarlierInstruction &first,
               const llvm::Twine &cause) const {
    if (since(first) < waitStates)
      wave.reportHazard(instruction.mnemonic + ": needs " +
                            llvm::Twine(waitStates) + " wait state" +
                            (waitStates == 1 ? "" : "s") + " after " + cause,
                        first.site);
  }
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITSTATEDISTANCE_H
