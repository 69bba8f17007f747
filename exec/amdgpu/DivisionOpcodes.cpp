// The steps that a compiler puts around v_rcp and some FMAs to divide floats.
// The manuals' pseudocode for them cannot divide: it never scales a quotient
// down, for one. These rows follow the purpose that the manuals state.

#include "exec/amdgpu/AluOpcodeBuilder.h"

using namespace llvm;

namespace lanefuzz::gcn {

/// The power of two by which an operand is scaled.
template <typename T>
static constexpr int scaleStep = sizeof(T) == 4 ? 64 : 128;

/// Scales `value`, which is one of the other two, so that no step of the
/// division overflows or meets a denormal. The flag says that only one of the
/// two is scaled, and so the quotient is too.
template <typename T>
static WithFlag<T> scaleOperand(T value, T denominator, T numerator) {
  constexpr int step = scaleStep<T>, hugeGap = sizeof(T) == 4 ? 96 : 768;
  constexpr T leastNormal = std::numeric_limits<T>::min();
  auto scaleOnly = [&](T chosen, int by) {
    return WithFlag<T>{value == chosen ? std::ldexp(value, by) : value, true};
  };
  if (numerator == 0 || denominator == 0)
    return {std::numeric_limits<T>::quiet_NaN(), false};
  if (biasedExponent(numerator) - biasedExponent(denominator) >= hugeGap)
    return scaleOnly(denominator, step);
  if (biasedExponent(denominator) == 0)
    return {std::ldexp(value, step), false};
  bool quotientIsTiny = std::abs(numerator / denominator) <= leastNormal;
  if (std::abs(denominator) > 1 / leastNormal)
    return quotientIsTiny ? scaleOnly(denominator, -step)
                          : WithFlag<T>{std::ldexp(value, -step), false};
  if (quotientIsTiny)
    return scaleOnly(numerator, step);
  if (biasedExponent(numerator) <= int(fractionBits<T>) + 1)
    return {std::ldexp(value, step), false};
  return {value, false};
}

/// a * b + c, times a power of two, rounded once.
template <typename T>
static T scaledFma(T a, T b, T c, int exponent, Rounding rounding) {
  constexpr RoundingMode modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero};
  bool losesInfo = false;
  auto quad = [&](T value) {
    APFloat wide(value);
    wide.convert(APFloat::IEEEquad(), APFloat::rmTowardZero, &losesInfo);
    return wide;
  };
  // An inexact sum is made odd, so that rounding it again does no harm.
  APFloat sum = quad(a);
  if (sum.fusedMultiplyAdd(quad(b), quad(c), APFloat::rmTowardZero) &
      APFloat::opInexact)
    sum = APFloat(APFloat::IEEEquad(), sum.bitcastToAPInt() | 1);
  sum = scalbn(sum, exponent, APFloat::rmTowardZero);
  sum.convert(APFloat(a).getSemantics(), modes[unsigned(rounding)], &losesInfo);
  return T(sum.convertToDouble());
}

/// Gives the quotient its sign, and replaces it where the steps cannot find it:
/// with a zero, an infinity or a NaN, and far beyond the format's range.
template <typename T>
static T fixUp(T quotient, T denominator, T numerator) {
  constexpr int underflowGap = -exponentBias<T> - int(fractionBits<T>);
  for (T operand : {numerator, denominator})
    if (isNan(operand))
      return quieted(operand);
  auto q = widen(quotient), d = widen(denominator), n = widen(numerator);
  if ((n == 0 && d == 0) || (std::isinf(n) && std::isinf(d)))
    return narrow<T>(-std::numeric_limits<double>::quiet_NaN());
  if (n == 0 || d == 0 || std::isinf(n) || std::isinf(d) || !std::isfinite(q) ||
      (sizeof(T) > 2 &&
       biasedExponent(numerator) - biasedExponent(denominator) < underflowGap))
    return narrow<T>(n / d);
  return narrow<T>(std::signbit(n) != std::signbit(d) ? -std::abs(q)
                                                      : std::abs(q));
}

template <typename T>
static void addSteps(const AluOpcodeBuilder &row) {
  row(
      "v_div_scale" + suffixOf<T>(),
      [](T value, T d, T n) { return scaleOperand(value, d, n); },
      Opcode::RoundsToNearest);
  // c is the scaled quotient so far. A large one was scaled down.
  row(
      "v_div_fmas" + suffixOf<T>(),
      [](const AluContext &how, T a, T b, T c, bool isScaled) {
        if (!isScaled)
          return std::fma(a, b, c);
        return scaledFma(a, b, c,
                         std::abs(c) >= 2 ? scaleStep<T> : -scaleStep<T>,
                         how.mode.rounding(8 * sizeof(T)));
      },
      Opcode::KeepsDenormals);
  row("v_div_fixup" + suffixOf<T>(),
      [](T q, T d, T n) { return fixUp(q, d, n); });
}

void addDivisionOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  addSteps<float>(row);
  addSteps<double>(row);
  auto fixUpHalf = [](Half q, Half d, Half n) { return fixUp(q, d, n); };
  row("v_div_fixup_f16", fixUpHalf);
  row("v_div_fixup_legacy_f16", fixUpHalf, Opcode::ZeroesHighHalf);
}

} // namespace lanefuzz::gcn
