// Converts between doubles and the bits of each float type. APFloat does too,
// but is too slow for every instruction.

#include "exec/ptx/Floats.h"

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

struct Format {
  enum Specials { None, NanOnly, NanAndInfinity };

  uint64_t sign() const { return uint64_t(1) << (exponentBits + fractionBits); }
  uint64_t fractionMask() const { return (uint64_t(1) << fractionBits) - 1; }
  /// Of the smallest normal number.
  int minExponent() const { return 2 - (1 << (exponentBits - 1)); }
  uint64_t largest() const {
    uint64_t ones = sign() - 1;
    return specials == NanAndInfinity ? ones - fractionMask() - 1
                                      : ones - (specials == NanOnly);
  }

  int exponentBits, fractionBits;
  Specials specials = NanAndInfinity;
  /// The unused bits below the fraction.
  int padding = 0;
};

} // namespace

static Format formatOf(Type type) {
  switch (type.kind) {
  case Type::BFloat:
    return {8, 7};
  case Type::TensorFloat:
    return {8, 10, Format::NanAndInfinity, 13};
  case Type::E4M3:
    return {4, 3, Format::NanOnly};
  case Type::E5M2:
    return {5, 2};
  case Type::E2M3:
    return {2, 3, Format::None};
  case Type::E3M2:
    return {3, 2, Format::None};
  case Type::E2M1:
    return {2, 1, Format::None};
  default:
    return type.bits == 16   ? Format{5, 10}
           : type.bits == 32 ? Format{8, 23}
                             : Format{11, 52};
  }
}

static constexpr int doubleBias = 1023, doubleFractionBits = 52;
static constexpr int scaleBias = 127, scaleNan = 0xff;

static double powerOfTwo(int exponent) {
  return std::bit_cast<double>(uint64_t(exponent + doubleBias)
                               << doubleFractionBits);
}

double decodeFloat(Type type, uint64_t bits) {
  if (type.bits == 64)
    return std::bit_cast<double>(bits);
  if (type.isSingle())
    return std::bit_cast<float>(uint32_t(bits));
  if (type.kind == Type::UE8M0)
    return uint8_t(bits) == scaleNan ? NAN
                                     : powerOfTwo(uint8_t(bits) - scaleBias);

  Format format = formatOf(type);
  bits >>= format.padding;
  uint64_t magnitude = bits & (format.sign() - 1);
  uint64_t fraction = bits & format.fractionMask();
  int field = magnitude >> format.fractionBits;
  double value;
  if (magnitude > format.largest())
    value = fraction == 0 ? INFINITY : NAN;
  else
    value =
        int64_t(field == 0 ? fraction : fraction + format.fractionMask() + 1) *
        powerOfTwo(format.minExponent() + std::max(field - 1, 0) -
                   format.fractionBits);
  return bits & format.sign() ? -value : value;
}

static uint64_t encodeScale(double value, RoundingMode rounding,
                            bool staysFinite) {
  if (std::isnan(value))
    return scaleNan;
  value = std::clamp(std::abs(value), powerOfTwo(-scaleBias),
                     powerOfTwo(scaleNan - scaleBias));
  int exponent = std::ilogb(value);
  if (rounding == RoundingMode::TowardPositive && value > powerOfTwo(exponent))
    ++exponent;
  return std::min(exponent + scaleBias, scaleNan - staysFinite);
}

/// The bits of a finite magnitude, which may be above those of the largest.
static uint64_t roundMagnitude(Format format, double magnitude,
                               RoundingMode rounding) {
  auto bits = std::bit_cast<uint64_t>(magnitude);
  int exponent = int(bits >> doubleFractionBits) - doubleBias;
  uint64_t significand = lowBits(bits, doubleFractionBits) |
                         uint64_t(bits != 0) << doubleFractionBits;
  int below = std::max(format.minExponent() - exponent, 0);
  int dropped = std::min(doubleFractionBits - format.fractionBits + below, 63);
  uint64_t kept = significand >> dropped;
  uint64_t rest = lowBits(significand, dropped), half = signBit(dropped);
  if (rounding == RoundingMode::NearestTiesToEven)
    kept += rest + (kept & 1) > half;
  else if (rounding == RoundingMode::NearestTiesToAway)
    kept += rest >= half;
  else if (rounding == RoundingMode::TowardPositive)
    kept += rest != 0;
  // The leading bit of `kept` adds one to the exponent.
  return kept + (uint64_t(exponent + below - format.minExponent())
                 << format.fractionBits);
}

uint64_t encodeFloat(Type type, double value, RoundingMode rounding,
                     bool staysFinite) {
  if (type.bits == 64)
    return std::bit_cast<uint64_t>(value);
  if (type.kind == Type::UE8M0)
    return encodeScale(value, rounding, staysFinite);
  Format format = formatOf(type);
  if (std::isnan(value))
    return (format.sign() - 1) << format.padding;

  bool isNegative = std::signbit(value);
  if (rounding == RoundingMode::TowardPositive ||
      rounding == RoundingMode::TowardNegative)
    rounding = (rounding == RoundingMode::TowardNegative) == isNegative
                   ? RoundingMode::TowardPositive
                   : RoundingMode::TowardZero;
  bool mayBeInfinite =
      !staysFinite && format.specials == Format::NanAndInfinity &&
      (rounding != RoundingMode::TowardZero || std::isinf(value));
  uint64_t magnitude =
      std::min(roundMagnitude(format, std::abs(value), rounding),
               format.largest() + mayBeInfinite);
  return (isNegative ? format.sign() | magnitude : magnitude) << format.padding;
}

uint64_t flushSubnormal(Type type, uint64_t bits) {
  Format format = formatOf(type);
  return (bits & (format.sign() - 1)) <= format.fractionMask()
             ? bits & format.sign()
             : bits;
}

double addToOdd(double a, double b, RoundingMode rounding) {
  double sum = a + b;
  if (sum == 0 && rounding == RoundingMode::TowardNegative)
    return -(-a - b);
  // Knuth's TwoSum. The error is a NaN if the sum is not finite.
  double ofB = sum - a;
  double error = (a - (sum - ofB)) + (b - ofB);
  auto bits = std::bit_cast<uint64_t>(sum);
  if (!std::islessgreater(error, 0.0))
    return sum;
  return std::bit_cast<double>((bits - ((error < 0) != (sum < 0))) | 1);
}

double chooseExtreme(const Modifiers &op, bool wantsMaximum, double a,
                     double b) {
  if (op.hasAbs) {
    a = std::abs(a);
    b = std::abs(b);
  }
  if (std::isunordered(a, b))
    return std::isnan(a) == op.keepsNan ? a : b;
  bool isLess = a == b ? std::signbit(a) : a < b;
  return isLess == wantsMaximum ? b : a;
}

uint64_t finishFloat(const Modifiers &op, double value) {
  bool isNan = std::isnan(value);
  if (op.saturates)
    value = value > 0 ? std::min(value, 1.0) : 0;
  else if (op.hasRelu && !isNan && std::signbit(value))
    value = 0;
  bool isSingle = op.type.isSingle();
  uint64_t bits =
      isSingle && !isNan && op.rounding == RoundingMode::NearestTiesToEven
          ? std::bit_cast<uint32_t>(float(value))
          : encodeFloat(op.type, value, op.rounding, op.staysFinite);
  return (isSingle ? op.flushesSingle : op.flushesOthers)
             ? flushSubnormal(op.type, bits)
             : bits;
}

} // namespace lanefuzz::ptx
