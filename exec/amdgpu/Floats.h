// The float formats of the ALUs. The host does the arithmetic, in its current
// rounding mode, so the payload of a NaN that arithmetic produces is the
// host's.

#ifndef LANEFUZZ_EXEC_AMDGPU_FLOATS_H
#define LANEFUZZ_EXEC_AMDGPU_FLOATS_H

#include "exec/amdgpu/FloatMode.h"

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

template <typename T>
constexpr unsigned fractionBits = std::is_same_v<T, BFloat> ? 7
                                  : sizeof(T) == 2          ? 10
                                  : sizeof(T) == 4          ? 23
                                                            : 52;

template <typename T>
constexpr int exponentBias = (1 << (8 * sizeof(T) - fractionBits<T> - 2)) - 1;

/// The exponent's field: 0 for a denormal.
template <typename T>
int biasedExponent(T value) {
  return std::bit_cast<BitsOf<T>>(value) >> fractionBits<T> &
         (2 * exponentBias<T> + 1);
}

/// The value in a type that the host computes in. A double is so much wider
/// than a half that rounding a sum or an FMA twice does no harm.
inline float widen(float value) { return value; }
inline double widen(double value) { return value; }
double widen(Half value);
inline double widen(BFloat value) {
  return std::bit_cast<float>(uint32_t(value) << 16);
}

/// Rounds in the host's rounding mode.
template <typename T>
T narrow(double value) {
  return T(value);
}
template <>
Half narrow<Half>(double value);
template <>
BFloat narrow<BFloat>(double value);

/// Sets the bit that makes a NaN quiet.
template <typename T>
T quieted(T nan) {
  return std::bit_cast<T>(BitsOf<T>(std::bit_cast<BitsOf<T>>(nan) |
                                    uint64_t(1) << (fractionBits<T> - 1)));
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

/// A denormal becomes a zero of its sign.
template <typename T>
T flushDenormal(T value) {
  constexpr auto sign = BitsOf<T>(uint64_t(1) << (8 * sizeof(T) - 1));
  auto bits = std::bit_cast<BitsOf<T>>(value);
  return std::bit_cast<T>(
      BitsOf<T>(biasedExponent(value) == 0 ? bits & sign : bits));
}

/// An infinity becomes the greatest finite half of its sign.
inline Half saturateInfinity(Half value) {
  return Half(uint16_t(value) - ((uint16_t(value) & 0x7fff) == 0x7c00));
}

/// Makes this thread round so, until the end of the scope. The arithmetic must
/// be in a function that the compiler cannot inline into the scope.
class RoundingScope {
public:
  explicit RoundingScope(Rounding rounding) : rounding(rounding) {
    if (rounding != Rounding::Nearest)
      setHostRounding(rounding);
  }
  RoundingScope(const RoundingScope &) = delete;
  ~RoundingScope() {
    if (rounding != Rounding::Nearest)
      setHostRounding(Rounding::Nearest);
  }

private:
  static void setHostRounding(Rounding rounding);

  Rounding rounding;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_FLOATS_H
