// The features that tell chips apart. Code asks for one of these, and never for
// a chip's name or number.

#ifndef LANEFUZZ_LAUNCH_CHIPFEATURE_H
#define LANEFUZZ_LAUNCH_CHIPFEATURE_H

#include <cstdint>

namespace lanefuzz {

enum class ChipFeature : uint8_t {
  /// Waves have 32 lanes, unless the code asks for 64.
  Wave32,

  /// The DPP controls that cross rows: the shifts and rotations of a whole
  /// wave, and `row_bcast`.
  DppAcrossRows,
  DppRowXmask,
  /// DPP has the FI bit, and the manual says what an inactive source gives.
  DppFetchInactive,
  Dpp8,
  /// In a reversed shift DPP moves the value, and not the count.
  DppMovesShiftedValue,
  /// What DPP moves in a reversed opcode is known from a capture.
  DppReversalCaptured,

  /// `v_permlane16` and `v_permlanex16`.
  Permlane16,
  Permlane16Var,
  Permlane64,
  Permlane16Swap,
  Permlane32Swap,
  /// In a wave64, `ds_permute` and `ds_bpermute` stay within each half.
  HalfWavePermute,
};

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_CHIPFEATURE_H
