// The fields of the MODE register that say how floats are rounded, and what
// becomes of denormals, NaNs and overflows.

#ifndef LANEFUZZ_EXEC_AMDGPU_FLOATMODE_H
#define LANEFUZZ_EXEC_AMDGPU_FLOATMODE_H

#include <cstdint>

namespace lanefuzz::gcn {

/// In the order of their encodings.
enum class Rounding : uint8_t { Nearest, Up, Down, TowardZero };

/// Rounding and denormals each have two bits for f32, and then two for both f16
/// and f64. `size` is the number of bits of a float.
struct FloatMode {
  enum : uint32_t {
    RoundingBits = 0xf,
    DenormalBits = 0xf0,
    /// `clamp` turns a NaN into 0.
    Dx10Clamp = 1 << 8,
    /// A minimum or a maximum returns a signaling NaN, made quiet.
    Ieee = 1 << 9,
    /// An f16 or an fp8 that overflows becomes the greatest finite one.
    SaturatesHalves = 1 << 23,
  };

  bool has(uint32_t bit) const { return bits & bit; }
  Rounding rounding(unsigned size) const { return Rounding(fields(size) & 3); }
  bool flushesSources(unsigned size) const { return !(fields(size) & 0x10); }
  bool flushesResults(unsigned size) const { return !(fields(size) & 0x20); }

  /// Whether it rounds to nearest, keeps denormals and lets halves overflow.
  bool isPlain() const {
    return (bits & (RoundingBits | DenormalBits | SaturatesHalves)) ==
           DenormalBits;
  }

  uint32_t bits = DenormalBits | Dx10Clamp | Ieee;

private:
  uint32_t fields(unsigned size) const { return size == 32 ? bits : bits >> 2; }
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_FLOATMODE_H
