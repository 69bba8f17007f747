// The meaning of AMD's cross-lane operations. A function with `lane` gives the
// result of that lane, which is active.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_AMDLANES_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_AMDLANES_H

#include "exec/reference/core/Lanes.h"
#include "launch/Target.h"

#include <array>

namespace lanefuzz {

struct Dpp {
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

  /// The intrinsics are documented in terms of the ISA's dpp_ctrl.
  static Dpp ofControl(int control, unsigned rowMask, unsigned bankMask,
                       bool boundCtrl);

  Pattern pattern;
  int amount = 0;
  std::array<int, 4> selectors = {};
  unsigned rowMask = 0, bankMask = 0;
  bool boundCtrl = false;
};

/// False if the value is reserved, or is for other chips.
bool hasDppControl(const Target &target, int64_t control);

Route routeDpp(const Dpp &dpp, const Target &target, const LaneSet &active,
               int lane);
Route routeDpp8(int64_t selectors, const LaneSet &active, unsigned lane);

/// What a lane gets from a source that is not active.
struct InactiveSource {
  bool fetchesInactive, boundCtrl;
};

/// The place that `lane` picks from two uniform words of selectors.
Lane permlaneSelector(std::optional<uint64_t> low, std::optional<uint64_t> high,
                      unsigned lane);
/// A lane picks a place in its own row of 16, or with `across` in the other row
/// of its pair.
Route routePermlane(bool across, Lane place, InactiveSource flags,
                    const LaneSet &active, unsigned lane);
Route routePermlane64(const LaneSet &active, unsigned lane);

/// `kind` is "bcast", "up", "down" or "xor". A lane whose source would be
/// outside its group of `width` lanes keeps its own value.
Route routePermlaneShuffle(llvm::StringRef kind,
                           std::optional<uint64_t> distance,
                           std::optional<uint64_t> width, const LaneSet &active,
                           unsigned lane);

/// The odd rows of the first operand trade places with the even rows of the
/// second. For each `result`, `Old` is the operand at that position and `Value`
/// is the other.
Route routeSwap(unsigned rowLength, unsigned result, InactiveSource flags,
                const Target &target, const LaneSet &active, unsigned lane);
/// The same with one operand. A lane that is not written is poison.
Route routeSwapOwnRows(unsigned rowLength, InactiveSource flags,
                       const Target &target, const LaneSet &active,
                       unsigned lane);

/// `pattern` is the offset of `ds_swizzle`.
Route routeSwizzle(unsigned pattern, const LaneSet &active, unsigned lane);
Route routeBackwardPermute(const Lane *addresses, const Target &target,
                           const LaneSet &active, unsigned lane);
std::array<Route, LaneSet::capacity> routeForwardPermute(const Lane *addresses,
                                                         const Target &target,
                                                         const LaneSet &active);
Route routeWaveShuffle(Lane index, const Target &target, const LaneSet &active);

/// The lane that `writelane` writes. Nothing if the behaviour is undefined.
std::optional<unsigned> writtenLane(const Lane *values, const Lane *indices,
                                    const Target &target,
                                    const LaneSet &active);

/// Adds the number of lower lanes whose bit is set. The mask is for the 32
/// lanes from `first` on.
Lane countLowerLanes(unsigned first, Lane mask, Lane base, unsigned lane);
Lane inverseBallotOf(std::optional<uint64_t> uniformMask, unsigned lane);
/// Whether the predicate holds in any active lane of the lane's quad.
Lane quadVoteOf(const Lane *predicates, const LaneSet &active, unsigned lane);
/// Sets each group of four bits that has one set.
Lane wholeQuadsOf(std::optional<uint64_t> uniformMask);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_AMDLANES_H
