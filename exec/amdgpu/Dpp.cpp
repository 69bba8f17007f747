// DPP16 and DPP8, following section 7.7 of the RDNA3 ISA manual and section
// 13.3.9 of the CDNA3 one. Where captures of real GPUs contradict them, those
// win.

#include "exec/amdgpu/Dpp.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using enum ChipFeature;

constexpr int outOfRange = -1;
/// A lane below those that row_bcast broadcasts to.
constexpr int lowRow = -2;

/// A range of values of dpp_ctrl.
struct Control {
  unsigned first, last;
  /// What a chip needs to have it, if anything.
  std::optional<ChipFeature> feature;
  /// `n` is the low byte of the control for quad_perm, else its low four bits.
  int (*source)(int lane, int n);
};

// clang-format off
constexpr Control controls[] = {
    // quad_perm
    {0x000, 0x0ff, {}, [](int l, int n) { return (l & ~3) + (n >> 2 * (l & 3) & 3); }},
    // row_shl, row_shr, row_ror
    {0x101, 0x10f, {}, [](int l, int n) { return l % 16 + n > 15 ? outOfRange : l + n; }},
    {0x111, 0x11f, {}, [](int l, int n) { return l % 16 < n ? outOfRange : l - n; }},
    {0x121, 0x12f, {}, [](int l, int n) { return (l & ~15) + ((l - n) & 15); }},
    // wave_shl, wave_rol, wave_shr, wave_ror
    {0x130, 0x130, DppAcrossRows, [](int l, int) { return l == 63 ? outOfRange : l + 1; }},
    {0x134, 0x134, DppAcrossRows, [](int l, int) { return (l + 1) & 63; }},
    {0x138, 0x138, DppAcrossRows, [](int l, int) { return l == 0 ? outOfRange : l - 1; }},
    {0x13c, 0x13c, DppAcrossRows, [](int l, int) { return (l - 1) & 63; }},
    // row_mirror, row_half_mirror
    {0x140, 0x140, {}, [](int l, int) { return l ^ 15; }},
    {0x141, 0x141, {}, [](int l, int) { return l ^ 7; }},
    // row_bcast:15, row_bcast:31
    {0x142, 0x142, DppAcrossRows, [](int l, int) { return l < 16 ? lowRow : (l & 48) - 1; }},
    {0x143, 0x143, DppAcrossRows, [](int l, int) { return l < 32 ? lowRow : 31; }},
    // row_newbcast, which later is row_share, and row_xmask
    {0x150, 0x15f, {}, [](int l, int n) { return (l & ~15) + n; }},
    {0x160, 0x16f, DppRowXmask, [](int l, int n) { return l ^ n; }},
};
// clang-format on

} // namespace

static const Control *findControl(unsigned value, const Target &target) {
  const Control *found = find_if(controls, [&](const Control &control) {
    return control.first <= value && value <= control.last &&
           (!control.feature || target.has(*control.feature));
  });
  return found == std::end(controls) ? nullptr : found;
}

std::optional<Dpp> decodeDpp(ArrayRef<uint32_t> words, const Target &target) {
  // The values of the src0 field that announce the extra dword.
  enum { Dpp8 = 233, Dpp8FetchInactive = 234, Dpp16 = 250 };
  // The 64-bit encodings have src0 in their second dword.
  unsigned last = words[0] >> 31;
  if (words.size() != last + 2)
    return std::nullopt;
  unsigned src0 = words[last] & 0x1ff;
  uint32_t word = words.back();

  if (src0 == Dpp16)
    return Dpp{.control = word >> 8 & 0x1ff,
               .rowMask = uint8_t(word >> 28),
               .bankMask = uint8_t(word >> 24 & 0xf),
               .boundControl = bool(word >> 19 & 1),
               .fetchInactive =
                   target.has(DppFetchInactive) && (word >> 18 & 1)};
  if (target.has(ChipFeature::Dpp8) &&
      (src0 == Dpp8 || src0 == Dpp8FetchInactive))
    return Dpp{.isDpp8 = true,
               .control = word >> 8,
               .boundControl = true,
               .fetchInactive = src0 == Dpp8FetchInactive};
  return std::nullopt;
}

bool isDefined(const Dpp &dpp, const Target &target) {
  return dpp.isDpp8 || findControl(dpp.control, target);
}

unsigned classOf(const Dpp &dpp, const Target &target) {
  return dpp.isDpp8 ? std::size(controls)
                    : findControl(dpp.control, target) - controls;
}

bool isRowBroadcast(const Dpp &dpp) {
  return !dpp.isDpp8 && dpp.control >> 4 == 0x15;
}

LaneMask enabledLanes(const Dpp &dpp) {
  LaneMask rows = 0, banks = 0;
  for (unsigned index = 0; index < 4; ++index) {
    if (dpp.rowMask >> index & 1)
      rows |= LaneMask(0xffff) << 16 * index;
    if (dpp.bankMask >> index & 1)
      banks |= LaneMask(0x000f'000f'000f'000f) << 4 * index;
  }
  return rows & banks;
}

/// The source of each lane, under each value of dpp_ctrl.
static const auto &sourcesUnder(unsigned value) {
  static const auto table = [] {
    std::array<std::array<int8_t, maxWaveSize>, 0x200> sources{};
    for (const Control &control : controls)
      for (unsigned each = control.first; each <= control.last; ++each)
        for (unsigned lane = 0; lane < maxWaveSize; ++lane)
          sources[each][lane] =
              control.source(lane, each < 0x100 ? each : each & 15);
    return sources;
  }();
  return table[value];
}

LaneMask applyDpp(Wave &wave, const Dpp &dpp, Wave::Register &values) {
  const auto &sources = sourcesUnder(dpp.isDpp8 ? 0 : dpp.control);
  auto sourceOf = [&](int lane) -> int {
    if (dpp.isDpp8)
      return (lane & ~7) + (dpp.control >> 3 * (lane & 7) & 7);
    if (sources[lane] != lowRow)
      return sources[lane];
    return wave.assumptions.usesAlternative(HardwareRule::RowBcastLowRows)
               ? outOfRange
               : lane;
  };
  LaneMask exec = wave.exec();
  auto canRead = [&](int source) {
    // FI does not help a source that is out of range, whatever the tables in
    // the RDNA3 and RDNA4 manuals say.
    if (source == outOfRange)
      return false;
    return hasLane(exec, source) || dpp.fetchInactive ||
           (!wave.has(DppFetchInactive) &&
            wave.assumptions.usesAlternative(
                HardwareRule::Gfx9DppInactiveSource));
  };

  const Wave::Register before = values;
  LaneMask executing = exec & enabledLanes(dpp);
  for (LaneMask left = executing; left != 0; left &= left - 1) {
    int lane = countr_zero(left), source = sourceOf(lane);
    if (canRead(source))
      values[lane] = before[source];
    else if (dpp.boundControl)
      values[lane] = 0;
    else
      executing &= ~(LaneMask(1) << lane);
  }
  return executing;
}

} // namespace lanefuzz::gcn
