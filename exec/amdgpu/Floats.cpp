// Conversions of halves, and the clamp modifier.

#include "exec/amdgpu/Floats.h"

using namespace llvm;

namespace lanefuzz::gcn {

double widen(Half value) {
  unsigned bits = unsigned(value), fraction = bits & 0x3ff;
  int exponent = bits >> 10 & 31;
  double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                     : exponent == 0
                         ? std::ldexp(fraction, -24)
                         : std::ldexp(fraction | 0x400, exponent - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

uint16_t roundTo(const fltSemantics &format, double value) {
  APFloat rounded(value);
  bool inexact = false;
  rounded.convert(format, APFloat::rmNearestTiesToEven, &inexact);
  return rounded.bitcastToAPInt().getZExtValue();
}

template <typename T>
static uint64_t clampAs(uint64_t bits) {
  double value = widen(std::bit_cast<T>(BitsOf<T>(bits)));
  // A NaN becomes 0.
  return std::bit_cast<BitsOf<T>>(
      narrow<T>(value > 0 ? std::min(value, 1.0) : 0));
}

uint64_t clampFloat(uint64_t bits, unsigned size, bool isBFloat) {
  if (isBFloat)
    return clampAs<BFloat>(bits);
  return size == 16   ? clampAs<Half>(bits)
         : size == 32 ? clampAs<float>(bits)
                      : clampAs<double>(bits);
}

} // namespace lanefuzz::gcn
