// The state of one wave, and access to it through operands.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAVE_H
#define LANEFUZZ_EXEC_AMDGPU_WAVE_H

#include "exec/amdgpu/FloatMode.h"
#include "exec/amdgpu/HardwareAssumptions.h"
#include "exec/amdgpu/Instruction.h"
#include "exec/amdgpu/MemoryLayout.h"
#include "exec/common/Workgroup.h"
#include "launch/ChipFeature.h"
#include "launch/Target.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"

#include <array>

namespace lanefuzz::gcn {

using common::Garbage;
using common::Site;
using common::Workgroup;

constexpr unsigned maxWaveSize = 64;

using LaneMask = uint64_t;

/// An operand's value in each lane. Lanes beyond the wave's size are not used.
using Lanes = std::array<uint64_t, maxWaveSize>;

inline bool hasLane(LaneMask mask, unsigned lane) { return mask >> lane & 1; }

/// The same as the dwords that registers hold. A narrower value leaves `high`
/// unset.
struct LaneValues {
  std::array<uint32_t, maxWaveSize> low, high;
};

/// Gives all ones to the lanes in the mask, and 0 to the others.
void spreadMask(LaneMask mask, std::array<uint32_t, maxWaveSize> &lanes);

class Wave {
public:
  using Register = std::array<uint32_t, maxWaveSize>;

  /// The workgroup's wave number `index`. All registers start as garbage,
  /// except that no lane is active.
  Wave(const Target &target, Workgroup &workgroup,
       HardwareAssumptions &assumptions, unsigned index);

  unsigned threadOf(unsigned lane) const { return index * size + lane; }

  bool has(ChipFeature feature) const { return target.has(feature); }

  LaneMask allLanes() const { return llvm::maskTrailingOnes<LaneMask>(size); }
  Operand laneMask(unsigned index) const {
    return Operand::scalar(index, size / 32);
  }
  LaneMask exec() const {
    return llvm::Make_64(size == 64 ? sgprs[Exec + 1] : 0, sgprs[Exec]);
  }
  void setExec(LaneMask mask) { writeScalar(laneMask(Exec), mask); }

  Register &vgpr(unsigned number) {
    return vgprs[number] ? *vgprs[number] : addVgpr(number);
  }

  /// The operand, of at most two dwords, must not differ between lanes. A field
  /// is extracted, but neg and abs are not applied.
  uint64_t readScalar(const Operand &operand) const;
  Lanes readLanes(const Operand &operand);

  void writeScalar(const Operand &operand, uint64_t value);
  void writeLanes(const Operand &operand, const Lanes &values, LaneMask lanes);
  void writeLanes(const Operand &operand, const LaneValues &values,
                  LaneMask lanes);

  /// The scratch of a workgroup's waves lies one after another. FLAT_SCRATCH is
  /// set to this wave's, unless the kernel has to do that.
  void allocateScratch(unsigned bytesPerLane);
  llvm::MutableArrayRef<uint8_t> scratchOf(unsigned lane) {
    size_t bytes = scratch.size() / size;
    return llvm::MutableArrayRef(scratch).slice(lane * bytes, bytes);
  }

  /// With any status but `Finished`, the whole workgroup stops.
  void end(LaunchResult::Status status, std::string reason = {});
  /// The current instruction comes too soon after an earlier one.
  void reportHazard(const llvm::Twine &reason, Site earlier) {
    workgroup.reportHazard(reason, site, earlier);
  }
  bool waitsAtBarrier() const {
    return barrierTicket && !workgroup.hasPassed(*barrierTicket);
  }

  const Target target;
  const unsigned size;
  const unsigned index;
  /// The lanes that have a thread.
  const unsigned threads;
  Workgroup &workgroup;
  HardwareAssumptions &assumptions;

  /// While an instruction executes, the address of the next.
  uint64_t pc = 0;
  /// The instruction that executes, or did so last.
  Site site = 0;
  uint64_t executed = 0;
  std::array<uint32_t, ScalarRegisterCount> sgprs;
  bool scc = false;
  /// Bits 8 and 9 of the numbers of VGPRs. From the lowest, two bits each are
  /// for src0, src1, src2 and the result.
  uint8_t vgprMsb = 0;
  /// Where this wave's scratch begins, from `scratchAddress`.
  uint64_t scratchOffset = 0;
  FloatMode mode;
  /// Between s_set_gpr_idx_on and s_set_gpr_idx_off.
  bool indexesVgprs = false;
  bool hasEnded = false;

  /// Of the barrier that it came to last.
  std::optional<uint64_t> barrierTicket;
  /// The s_barrier_signal that no s_barrier_wait has followed yet.
  std::optional<Site> barrierSignal;
  /// If so, the other waves see its global stores without a wait.
  bool sharesCacheWithWorkgroup = true;
  /// If so, its scalar loads may see the stores of this launch.
  bool hasInvalidatedScalarCache = false;
  /// XNACK is on, so that accesses may be issued again after a page fault.
  bool replaysAccesses = false;
  /// Where the wave's VGPRs and AGPRs share a file: how many it has in all.
  unsigned allocatedVgprs = 0;
  /// What the last vector memory or ds instruction reached, for the counters.
  bool reachedShared = false, reachedGlobal = false;

private:
  Register &addVgpr(unsigned number);

  Garbage garbage;
  /// A kernel uses few of these, so each is made when it is first touched.
  std::array<Register *, vectorRegisterCount> vgprs{};
  llvm::BumpPtrAllocator vgprStorage;
  std::vector<uint8_t> scratch;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAVE_H
