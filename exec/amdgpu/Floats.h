// The four float formats of the ALUs. The host does the arithmetic, so the
// payload of a NaN that arithmetic produces is the host's.

#ifndef LANEFUZZ_EXEC_AMDGPU_FLOATS_H
#define LANEFUZZ_EXEC_AMDGPU_FLOATS_H

#include "llvm/ADT/APFloat.h"

#include <bit>
#include <cmath>

namespace lanefuzz::gcn {

enum class Half : uint16_t {};
enum class BFloat : uint16_t {};

template <typename T>
constexpr bool isFloat = std::is_floating_point_v<T> ||
                         std::is_same_v<T, Half> || std::is_same_v<T, BFloat>;

/// The unsigned integer of the same size.
template <typename T>
using BitsOf =
    std::conditional_t<sizeof(T) == 2, uint16_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

/// The value in a type that the host computes in. A double is so much wider
/// than a half that rounding a sum or an FMA twice does no harm.
inline float widen(float value) { return value; }
inline double widen(double value) { return value; }
double widen(Half value);
inline double widen(BFloat value) {
  return std::bit_cast<float>(uint32_t(value) << 16);
}

/// Rounds to the nearest value of a 16-bit format.
uint16_t roundTo(const llvm::fltSemantics &format, double value);

template <typename T>
T narrow(double value) {
  if constexpr (std::is_same_v<T, Half>)
    return Half(roundTo(llvm::APFloat::IEEEhalf(), value));
  else if constexpr (std::is_same_v<T, BFloat>)
    return BFloat(roundTo(llvm::APFloat::BFloat(), value));
  else
    return T(value);
}

/// Sets the bit that makes a NaN quiet.
template <typename T>
T quieted(T nan) {
  constexpr unsigned bit = std::is_same_v<T, BFloat> ? 6
                           : sizeof(T) == 2          ? 9
                           : sizeof(T) == 4          ? 22
                                                     : 51;
  return std::bit_cast<T>(
      BitsOf<T>(std::bit_cast<BitsOf<T>>(nan) | uint64_t(1) << bit));
}

template <typename T>
bool isNan(T value) {
  return std::isnan(widen(value));
}

template <typename T>
bool isSignaling(T value) {
  return isNan(value) && std::bit_cast<BitsOf<T>>(value) !=
                             std::bit_cast<BitsOf<T>>(quieted(value));
}

inline float flushDenormal(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value)
                                                : value;
}

/// What `clamp` makes of a float of this size: a value from 0 to 1.
uint64_t clampFloat(uint64_t bits, unsigned size, bool isBFloat);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_FLOATS_H
