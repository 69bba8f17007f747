// What the checks of waits need to know of an instruction: the unit that runs
// it and the registers that it touches. It is worked out once, when decoding.

#ifndef LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H
#define LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace lanefuzz::gcn {

struct Instruction;

/// Consecutive 16-bit halves of registers. The two halves of a VGPR can be
/// loaded apart.
struct RegisterSpan {
  bool isVector;
  uint16_t first, end;

  bool overlaps(RegisterSpan other) const {
    return isVector == other.isVector && first < other.end && other.first < end;
  }
  RegisterSpan wholeRegisters() const {
    return {isVector, uint16_t(first & ~1), uint16_t((end + 1) & ~1)};
  }
};

struct RegisterUsage {
  /// VectorMemory is global, scratch and buffer.
  enum class Unit : uint8_t {
    Salu,
    Valu,
    ScalarMemory,
    VectorMemory,
    Flat,
    Ds
  };

  /// A mask is a carry or the condition of v_cndmask.
  enum class Role : uint8_t { Data, Mask, LaneSelect };

  struct Read {
    RegisterSpan span;
    Role role;
  };

  Unit unit = Unit::Salu;
  llvm::SmallVector<Read, 4> reads;
  llvm::SmallVector<RegisterSpan, 2> writes;
};

RegisterUsage usageOf(const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H
