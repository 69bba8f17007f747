// Conversions of the 16-bit formats. APFloat would take ten times as long.

#include "exec/amdgpu/Floats.h"

#include <cfenv>

namespace lanefuzz::gcn {

static double powerOfTwo(int exponent) {
  return std::bit_cast<double>(uint64_t(exponent + exponentBias<double>)
                               << fractionBits<double>);
}

double widen(Half value) {
  unsigned bits = unsigned(value), fraction = bits & 0x3ff;
  int exponent = biasedExponent(value);
  double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                     : exponent == 0
                         ? fraction * 0x1p-24
                         : (fraction | 0x400) * powerOfTwo(exponent - 25);
  return std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) |
                               uint64_t(bits >> 15) << 63);
}

template <typename T>
static T roundTo16Bits(double value) {
  constexpr int bias = exponentBias<T>, width = fractionBits<T>;
  constexpr unsigned dropped = fractionBits<double> - width;
  constexpr unsigned infinity = (2 * bias + 1) << width;
  auto bits = std::bit_cast<uint64_t>(value);
  unsigned sign = bits >> 63 << 15;
  if (std::isnan(value))
    return quieted(T(sign | infinity | (bits >> dropped & 0x7fff)));
  if (std::isinf(value))
    return T(sign | infinity);

  int exponent =
      std::max(biasedExponent(value) - exponentBias<double>, 1 - bias);
  // This rounds to infinity or to the greatest value, as any overflow does.
  if (exponent > bias) {
    value = std::copysign(powerOfTwo(bias) * (2 - 0x1p-20), value);
    exponent = bias;
  }
  // The last place of the sum is that of the result, so the host rounds there.
  // A carry out of the significand goes on into the exponent.
  double sum = value + std::copysign(powerOfTwo(exponent + dropped), value);
  auto significand = uint32_t(std::bit_cast<uint64_t>(sum));
  return T(sign | (((exponent + bias - 1) << width) + significand));
}

template <>
Half narrow<Half>(double value) {
  return roundTo16Bits<Half>(value);
}

template <>
BFloat narrow<BFloat>(double value) {
  return roundTo16Bits<BFloat>(value);
}

void RoundingScope::setHostRounding(Rounding rounding) {
  constexpr int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  std::fesetround(modes[unsigned(rounding)]);
}

} // namespace lanefuzz::gcn
