// The meaning of DPP16.

#include "exec/reference/core/AmdLanes.h"
#include "launch/ChipFeature.h"

#include "llvm/Support/ErrorHandling.h"

#include <map>

namespace lanefuzz {
namespace {

using Pattern = Dpp::Pattern;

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

Route routeDpp(const Dpp &dpp, const Target &target, const LaneSet &active,
               int lane) {
  int row = lane / rowSize, bank = lane % rowSize / 4;
  if (!(dpp.rowMask >> row & 1) || !(dpp.bankMask >> bank & 1))
    return Route::old(lane);
  Source source = sourceOf(dpp, lane, int(target.waveSize));
  if (source.lane && active.contains(*source.lane))
    return Route::value(*source.lane).weakenedTo(source.certainty);
  Route route = dpp.boundCtrl ? Route::zero() : Route::old(lane);
  // The CDNA manuals do not say what an inactive source gives.
  if (source.lane && !target.has(ChipFeature::DppFetchInactive))
    return route.weakenedTo(State::Disputed);
  return route;
}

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

Dpp Dpp::ofControl(int control, unsigned rowMask, unsigned bankMask,
                   bool boundCtrl) {
  Dpp dpp = patternOfControl(control);
  dpp.rowMask = rowMask;
  dpp.bankMask = bankMask;
  dpp.boundCtrl = boundCtrl;
  return dpp;
}

bool hasDppControl(const Target &target, int64_t control) {
  if (control < 0 || control >= 0x170)
    return false;
  Dpp dpp = patternOfControl(int(control));
  switch (dpp.pattern) {
  case Pattern::QuadPerm:
  case Pattern::RowShare:
    return true;
  case Pattern::RowShl:
  case Pattern::RowShr:
  case Pattern::RowRor:
    return dpp.amount > 0;
  case Pattern::RowMirror:
  case Pattern::RowHalfMirror:
    return dpp.amount == 0;
  case Pattern::RowXmask:
    return target.has(ChipFeature::DppRowXmask);
  default:
    return dpp.amount == 0 && target.has(ChipFeature::DppAcrossRows);
  }
}

} // namespace lanefuzz
