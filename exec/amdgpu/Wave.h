// The state of one wave, and access to it through operands.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAVE_H
#define LANEFUZZ_EXEC_AMDGPU_WAVE_H

#include "exec/amdgpu/HardwareAssumptions.h"
#include "exec/amdgpu/Instruction.h"
#include "exec/amdgpu/MemoryLayout.h"
#include "exec/common/Memory.h"
#include "launch/ChipFeature.h"
#include "launch/Target.h"

#include "llvm/Support/MathExtras.h"

#include <array>
#include <bitset>

namespace lanefuzz::gcn {

using common::Garbage;
using common::Memory;

constexpr unsigned maxWaveSize = 64;

using LaneMask = uint64_t;

/// An operand's value in each lane. Lanes beyond the wave's size are not used.
using Lanes = std::array<uint64_t, maxWaveSize>;

inline bool hasLane(LaneMask mask, unsigned lane) { return mask >> lane & 1; }

class Wave {
public:
  using Register = std::array<uint32_t, maxWaveSize>;

  struct Termination {
    LaunchResult::Status status;
    std::string reason;
  };

  /// All registers start as garbage, except that no lane is active.
  Wave(const Target &target, Memory &memory, HardwareAssumptions &assumptions,
       Garbage garbage);

  bool has(ChipFeature feature) const { return target.has(feature); }

  LaneMask allLanes() const { return llvm::maskTrailingOnes<LaneMask>(size); }
  Operand laneMask(unsigned index) const {
    return Operand::scalar(index, size / 32);
  }
  LaneMask exec() const { return readScalar(laneMask(Exec)); }
  void setExec(LaneMask mask) { writeScalar(laneMask(Exec), mask); }

  Register &vgpr(unsigned index);

  /// The operand, of at most two dwords, must not differ between lanes. A field
  /// is extracted, but neg and abs are not applied.
  uint64_t readScalar(const Operand &operand) const;
  Lanes readLanes(const Operand &operand);

  void writeScalar(const Operand &operand, uint64_t value);
  void writeLanes(const Operand &operand, const Lanes &values, LaneMask lanes);

  /// The scratch of a workgroup's waves lies one after another. FLAT_SCRATCH is
  /// set to this wave's, unless the kernel has to do that.
  void allocateScratch(unsigned bytesPerLane, unsigned waveIndex);
  llvm::MutableArrayRef<uint8_t> scratchOf(unsigned lane) {
    size_t bytes = scratch.size() / size;
    return llvm::MutableArrayRef(scratch).slice(lane * bytes, bytes);
  }

  void end(LaunchResult::Status status, std::string reason = {}) {
    termination = {status, std::move(reason)};
  }

  const Target target;
  const unsigned size;
  Memory &memory;
  HardwareAssumptions &assumptions;

  /// While an instruction executes, the address of the next.
  uint64_t pc = 0;
  std::array<uint32_t, ScalarRegisterCount> sgprs;
  bool scc = false;
  /// Bits 8 and 9 of the numbers of VGPRs. From the lowest, two bits each are
  /// for src0, src1, src2 and the result.
  uint8_t vgprMsb = 0;
  /// Where this wave's scratch begins, from `scratchAddress`.
  uint64_t scratchOffset = 0;
  /// Rounding to nearest, with denormals and IEEE NaNs. No other mode is
  /// emulated.
  bool hasDefaultFloatMode = true;
  std::optional<Termination> termination;

private:
  Garbage garbage;
  /// A kernel uses few of these, so each gets its garbage when first touched.
  std::array<Register, vectorRegisterCount> vgprs;
  std::bitset<vectorRegisterCount> touched;
  std::vector<uint8_t> scratch;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAVE_H
