// What the checks of waits need to know of an instruction: the unit that runs
// it, the registers that it touches and the hazards that it can take part in.
// It is worked out once, when decoding.

#ifndef LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H
#define LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace lanefuzz::gcn {

struct Instruction;

/// Consecutive 16-bit halves of registers. The two halves of a VGPR can be
/// loaded apart.
struct RegisterSpan {
  bool isVector = false;
  uint16_t first = 0, end = 0;

  static RegisterSpan ofRegisters(bool isVector, unsigned index,
                                  unsigned count) {
    return {isVector, uint16_t(2 * index), uint16_t(2 * (index + count))};
  }
  /// The numbers of the registers that it touches.
  auto registers() const {
    return llvm::seq<unsigned>(first / 2, (end + 1) / 2);
  }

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
    /// Its place among the sources of the operation.
    uint8_t source;
  };

  enum Trait : uint32_t {
    Transcendental = 1 << 0,
    Dot = 1 << 1,
    Matrix = 1 << 2,
    /// SDWA or op_sel puts its result in part of a register.
    ShiftsResult = 1 << 3,
    /// It leaves part of its result's register as it was.
    KeepsRest = 1 << 4,
    HasDpp = 1 << 5,
    /// v_readlane, v_readfirstlane and v_writelane.
    AccessesOneLane = 1 << 6,
    Permlane = 1 << 7,
    Cmpx = 1 << 8,
    Cndmask = 1 << 9,
    DivFmas = 1 << 10,
    Fma64 = 1 << 11,
    Shift64 = 1 << 12,
    VectorNop = 1 << 13,
    ScalarNop = 1 << 14,
    /// s_waitcnt_depctr, which is s_wait_alu from gfx12 on.
    WaitsForAlu = 1 << 15,
    /// It uses M0 earlier than the SALU can forward it.
    UsesM0Early = 1 << 16,
    SetsHardwareRegister = 1 << 17,
    GetsHardwareRegister = 1 << 18,
    /// A store or an atomic with more than 8 bytes of data, other than to LDS.
    WideStore = 1 << 19,
    Branch = 1 << 20,
    TestsVcc = 1 << 21,
    /// It goes to the scalar cache, though no counter here follows it.
    UsesScalarCache = 1 << 22,
    /// A source is a constant other than a small integer.
    MayHaveLiteral = 1 << 23,
    ReadsScalar = 1 << 24,
    WritesScalar = 1 << 25,
  };

  bool hasAny(uint32_t wanted) const { return traits & wanted; }
  bool readsFrom(RegisterSpan span) const {
    return llvm::any_of(
        reads, [&](const Read &read) { return read.span.overlaps(span); });
  }
  bool writesTo(RegisterSpan span) const {
    return llvm::any_of(
        writes, [&](RegisterSpan write) { return write.overlaps(span); });
  }

  Unit unit = Unit::Salu;
  uint32_t traits = 0;
  llvm::SmallVector<Read, 4> reads;
  llvm::SmallVector<RegisterSpan, 2> writes;
};

RegisterUsage usageOf(const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_REGISTERUSAGE_H
