// The semantics of DPP.

#include "exec/reference/Semantics.h"
#include "launch/ChipFeature.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"

using namespace mlir;

namespace lanefuzz {
namespace {

enum class Pattern {
  QuadPerm,
  RowShl,
  RowShr,
  RowRor,
  WaveShl,
  WaveShr,
  WaveRol,
  WaveRor,
  RowMirror,
  RowHalfMirror,
  RowBcast15,
  RowBcast31,
  RowShare,
  RowXmask,
};

struct Dpp {
  Pattern pattern;
  int amount = 0;
  std::array<int, 4> selectors = {};
  unsigned rowMask = 0, bankMask = 0;
  bool boundCtrl = false;
};

struct Source {
  /// Nothing if it is out of range.
  std::optional<int> lane;
  State certainty = State::Defined;
};

} // namespace

static constexpr int rowSize = 16;

static Source sourceOf(const Dpp &dpp, int lane, int waveSize) {
  int row = lane / rowSize, place = lane % rowSize;
  auto inRow = [&](int from) -> Source {
    if (from < 0 || from >= rowSize)
      return {};
    return {row * rowSize + from};
  };
  auto inWave = [&](int from) -> Source {
    if (from < 0 || from >= waveSize)
      return {};
    return {from};
  };
  // The manuals name no source for the rows that a broadcast does not reach.
  Source disputedSelf = {lane, State::Disputed};

  switch (dpp.pattern) {
  case Pattern::QuadPerm:
    return inRow(place / 4 * 4 + dpp.selectors[place % 4]);
  case Pattern::RowShl:
    return inRow(place + dpp.amount);
  case Pattern::RowShr:
    return inRow(place - dpp.amount);
  case Pattern::RowRor:
    return inRow((place + rowSize - dpp.amount) % rowSize);
  case Pattern::WaveShl:
    return inWave(lane + 1);
  case Pattern::WaveShr:
    return inWave(lane - 1);
  case Pattern::WaveRol:
    return inWave((lane + 1) % waveSize);
  case Pattern::WaveRor:
    return inWave((lane + waveSize - 1) % waveSize);
  case Pattern::RowMirror:
    return inRow(rowSize - 1 - place);
  case Pattern::RowHalfMirror:
    return inRow(place / 8 * 8 + 7 - place % 8);
  case Pattern::RowBcast15:
    return row >= 1 ? inWave(row * rowSize - 1) : disputedSelf;
  case Pattern::RowBcast31:
    return row >= 2 ? inWave(31) : disputedSelf;
  case Pattern::RowShare:
    return inRow(dpp.amount);
  case Pattern::RowXmask:
    return inRow(place ^ dpp.amount);
  }
  llvm_unreachable("unknown pattern");
}

static void moveByDpp(Step &step, const Dpp &dpp) {
  static constexpr std::array<Lane, LaneSet::capacity> poison;
  size_t operands = step.row.operands.size();
  const Lane *old = operands == 2 ? step.in[0] : poison.data();
  const Lane *value = step.in[operands - 1];
  for (int lane : step.active) {
    Lane &result = step.out[0][lane];
    int row = lane / rowSize, bank = lane % rowSize / 4;
    if (!(dpp.rowMask >> row & 1) || !(dpp.bankMask >> bank & 1)) {
      result = old[lane];
      continue;
    }
    Source source = sourceOf(dpp, lane, int(step.target.waveSize));
    if (source.lane && step.active.contains(*source.lane)) {
      result = value[*source.lane].weakenedTo(source.certainty);
      continue;
    }
    result = dpp.boundCtrl ? Lane::defined(0) : old[lane];
    // The CDNA manuals do not say what an inactive source gives.
    if (source.lane && !step.target.has(ChipFeature::DppFetchInactive))
      result = result.weakenedTo(State::Disputed);
  }
}

static Pattern patternOf(amdgpu::DPPPerm kind) {
  using enum amdgpu::DPPPerm;
  static const std::map<amdgpu::DPPPerm, Pattern> patterns = {
      {quad_perm, Pattern::QuadPerm},
      {row_shl, Pattern::RowShl},
      {row_shr, Pattern::RowShr},
      {row_ror, Pattern::RowRor},
      {wave_shl, Pattern::WaveShl},
      {wave_shr, Pattern::WaveShr},
      {wave_ror, Pattern::WaveRor},
      {wave_rol, Pattern::WaveRol},
      {row_mirror, Pattern::RowMirror},
      {row_half_mirror, Pattern::RowHalfMirror},
      {row_bcast_15, Pattern::RowBcast15},
      {row_bcast_31, Pattern::RowBcast31}};
  return patterns.at(kind);
}

static void amdgpuDpp(Step &step) {
  auto op = cast<amdgpu::DPPOp>(step.op);
  Dpp dpp = {patternOf(op.getKind()), 0, {}, op.getRowMask(), op.getBankMask(),
             op.getBoundCtrl()};
  Attribute argument = op.getPermArgumentAttr();
  if (auto amount = dyn_cast_or_null<IntegerAttr>(argument))
    dpp.amount = int(amount.getInt());
  if (dpp.pattern == Pattern::QuadPerm)
    for (auto [selector, given] :
         llvm::zip(dpp.selectors,
                   cast<ArrayAttr>(argument).getAsValueRange<IntegerAttr>()))
      selector = int(given.getZExtValue());
  moveByDpp(step, dpp);
}

/// The intrinsics are documented in terms of the ISA's dpp_ctrl.
static Dpp patternOfControl(int control) {
  if (control < 0x100)
    return {Pattern::QuadPerm,
            0,
            {control % 4, control / 4 % 4, control / 16 % 4, control / 64}};
  static const std::map<int, Pattern, std::greater<>> firstControls = {
      {0x100, Pattern::RowShl},        {0x110, Pattern::RowShr},
      {0x120, Pattern::RowRor},        {0x130, Pattern::WaveShl},
      {0x134, Pattern::WaveRol},       {0x138, Pattern::WaveShr},
      {0x13c, Pattern::WaveRor},       {0x140, Pattern::RowMirror},
      {0x141, Pattern::RowHalfMirror}, {0x142, Pattern::RowBcast15},
      {0x143, Pattern::RowBcast31},    {0x150, Pattern::RowShare},
      {0x160, Pattern::RowXmask}};
  auto [first, pattern] = *firstControls.lower_bound(control);
  return {pattern, control - first};
}

static void updateDpp(Step &step) {
  SmallVector<int64_t> immediates = step.immediates();
  Dpp dpp = patternOfControl(int(immediates[0]));
  dpp.rowMask = immediates[1];
  dpp.bankMask = immediates[2];
  dpp.boundCtrl = immediates[3];
  moveByDpp(step, dpp);
}

void addAmdEvaluators(EvaluatorTable &evaluators) {
  evaluators["amdgpu.dpp"] = amdgpuDpp;
  for (StringRef name :
       {"rocdl.update.dpp", "llvm.amdgcn.update.dpp", "llvm.amdgcn.mov.dpp"})
    evaluators[name] = updateDpp;
}

} // namespace lanefuzz
