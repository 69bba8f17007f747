// The wait states that must follow an MFMA, which runs for several passes while
// later instructions issue.

#ifndef LANEFUZZ_EXEC_AMDGPU_MFMAWAITSTATES_H
#define LANEFUZZ_EXEC_AMDGPU_MFMAWAITSTATES_H

#include "exec/amdgpu/WaitStateDistance.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class MfmaWaitStates {
public:
  /// Reports an instruction that comes too soon after an MFMA.
  void check(const WaitStateDistance &spacing) {
    if (!running.empty())
      checkAgainstRunning(spacing);
  }
  void record(const Wave &wave, const Instruction &mfma,
              EarlierInstruction issue);

  /// What runs an MFMA, in the words of the manuals. XDL is the matrix core.
  enum class Pipe : uint8_t { Xdl, Sgemm, Dgemm };

  struct Mfma : EarlierInstruction {
    const Opcode *opcode;
    Pipe pipe;
    unsigned passes;
    RegisterSpan addend, result;
  };

  EarlierInstruction lastDgemm;

private:
  void checkAgainstRunning(const WaitStateDistance &spacing);
  const Mfma *lastWith(RegisterSpan Mfma::*operand, RegisterSpan span) const;

  /// From the oldest on.
  llvm::SmallVector<Mfma, 0> running;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_MFMAWAITSTATES_H
