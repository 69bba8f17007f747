// Carries bounds through float operations, by trying the ends of each operand's
// range.

#include "exec/reference/kernel/FloatBounds.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <limits>

using namespace llvm;

namespace lanefuzz::kernelref {

static constexpr Wide infinity = std::numeric_limits<Wide>::infinity();

static Note noteOf(const Format &format) {
  return &format == &APFloat::IEEEsingle()   ? Note::Float
         : &format == &APFloat::IEEEdouble() ? Note::Double
         : &format == &APFloat::IEEEhalf()   ? Note::Half
         : &format == &APFloat::BFloat()     ? Note::BFloat
                                             : Note::None;
}

const Format &formatOf(Note note) {
  return note == Note::Float    ? APFloat::IEEEsingle()
         : note == Note::Double ? APFloat::IEEEdouble()
         : note == Note::Half   ? APFloat::IEEEhalf()
                                : APFloat::BFloat();
}

bool isSupported(const Format &format) { return noteOf(format) != Note::None; }
unsigned widthOf(const Format &format) {
  return APFloat::getSizeInBits(format);
}
double errorOf(const Scalar &bounded) {
  return std::bit_cast<double>(bounded.payload);
}

/// The size of a unit in the last place, relative to the number, at its most.
static Wide epsilonOf(const Format &format) {
  return std::ldexp(1.0, 1 - int(APFloat::semanticsPrecision(format)));
}
static Wide leastNormalOf(const Format &format) {
  return std::ldexp(1.0, APFloat::semanticsMinExponent(format));
}

static Scalar exactly(const APFloat &value, Uncertainty uncertainty) {
  return {value.bitcastToAPInt().getZExtValue(),
          0,
          0,
          {Cause::None, uncertainty.rule}};
}

static Scalar unbounded(const APFloat &value, Uncertainty uncertainty) {
  uncertainty.add({Cause::Rounding});
  return exactly(value, uncertainty)
      .weakened(uncertainty, widthOf(value.getSemantics()));
}

static Scalar within(const APFloat &value, Wide error,
                     Uncertainty uncertainty) {
  Scalar result = unbounded(value, {Cause::None, uncertainty.rule});
  auto bound = double(error);
  result.note = noteOf(value.getSemantics());
  result.payload = std::bit_cast<uint64_t>(
      bound < error ? std::nextafter(bound, double(infinity)) : bound);
  return result;
}

static Scalar between(const APFloat &value, Wide low, Wide high,
                      Uncertainty uncertainty) {
  Wide middle = toWide(value);
  if (low == high && low == middle && low != 0)
    return exactly(value, uncertainty);
  if (!std::isfinite(low) || !std::isfinite(high) || !value.isFinite())
    return unbounded(value, uncertainty);
  return within(value,
                std::max(std::abs(high - middle), std::abs(middle - low)),
                uncertainty);
}

Real::Real(const Scalar &scalar, const Format &format)
    : scalar(scalar), value(format, APInt(widthOf(format), scalar.bits)),
      isBounded(scalar.isKnown() || scalar.note == noteOf(format)),
      low(toWide(value)), high(low) {
  if (scalar.isKnown() || !isBounded)
    return;
  low -= errorOf(scalar);
  high += errorOf(scalar);
}

Real Real::constant(Wide value, const Format &format) {
  return {exactly(fromWide(format, value), {}), format};
}

static bool isLoose(const Real &real, const FloatTolerance &tolerance) {
  return !real.value.isNaN() &&
         (!real.scalar.isKnown() ||
          (tolerance.flushes && real.value.isDenormal()) ||
          (tolerance.noSignedZeros && real.value.isZero()));
}

/// Calls `visit` with each choice among the ends of the operands' ranges, and
/// the zeros in them.
static void forEachCorner(ArrayRef<Real> operands,
                          const FloatTolerance &tolerance,
                          SmallVectorImpl<Wide> &corner,
                          function_ref<void(ArrayRef<Wide>)> visit) {
  if (operands.empty())
    return visit(corner);
  const Real &real = operands.front();
  SmallVector<Wide, 4> points = {real.low};
  if (real.high > real.low)
    points.push_back(real.high);
  Wide tiny = tolerance.flushes ? leastNormalOf(real.value.getSemantics()) : 0;
  if (isLoose(real, tolerance) && real.low <= tiny && real.high >= -tiny)
    points.append({-0.0L, 0.0L});
  for (Wide point : points) {
    corner.push_back(point);
    forEachCorner(operands.drop_front(), tolerance, corner, visit);
    corner.pop_back();
  }
}

static bool breaksFlags(const APFloat &value, const FloatTolerance &tolerance) {
  return (tolerance.noNaNs && value.isNaN()) ||
         (tolerance.noInfinities && value.isInfinity());
}

static Uncertainty doubtOf(ArrayRef<Real> operands,
                           const FloatTolerance &tolerance) {
  Uncertainty uncertainty;
  for (const Real &real : operands) {
    uncertainty.add(real.scalar.uncertainty);
    if (breaksFlags(real.value, tolerance))
      uncertainty.add({Cause::Poison});
  }
  return uncertainty;
}

static bool isModerate(const APFloat &value) {
  return value.isZero() ||
         (value.isFinite() &&
          std::abs(ilogb(value)) <=
              std::max(6, APFloat::semanticsMaxExponent(value.getSemantics()) /
                              4));
}

static Scalar boundCorners(RealFunction function, const APFloat &value,
                           ArrayRef<Real> operands,
                           const FloatTolerance &tolerance,
                           Uncertainty uncertainty) {
  Wide low = infinity, high = -infinity;
  bool anyNaN = false;
  SmallVector<Wide, 3> corner;
  forEachCorner(operands, tolerance, corner, [&](ArrayRef<Wide> point) {
    Wide result = function(point);
    anyNaN |= std::isnan(result);
    low = std::fmin(low, result);
    high = std::fmax(high, result);
  });
  if (anyNaN)
    return low > high && value.isNaN() ? within(value, 0, uncertainty)
                                       : unbounded(value, uncertainty);
  if (std::isinf(low) || std::isinf(high))
    return between(value, low, high, uncertainty);

  const Format &format = value.getSemantics();
  Wide tiny = leastNormalOf(format);
  Wide size = std::max(std::abs(low), std::abs(high));
  // The last term is for the host's own rounding.
  Wide slack = tolerance.ulps * epsilonOf(format) * std::max(size, tiny) +
               tolerance.absoluteError +
               size * 2 * std::numeric_limits<Wide>::epsilon();
  low -= slack;
  high += slack;
  Wide roundedLow = toWide(fromWide(format, low, tolerance.rounding));
  Wide roundedHigh = toWide(fromWide(format, high, tolerance.rounding));
  bool unrounded = tolerance.contracts || tolerance.reassociates;
  low = unrounded ? std::min(low, roundedLow) : roundedLow;
  high = unrounded ? std::max(high, roundedHigh) : roundedHigh;
  if (tolerance.flushes && low <= tiny && high >= -tiny) {
    low = std::min<Wide>(low, 0);
    high = std::max<Wide>(high, 0);
  }
  return between(value, low, high, uncertainty);
}

static Scalar bound(RealFunction function, const FloatResult &result,
                    ArrayRef<Real> operands, const FloatTolerance &tolerance) {
  const APFloat &value = result.value;
  Uncertainty uncertainty = doubtOf(operands, tolerance);
  if (breaksFlags(value, tolerance))
    uncertainty.add({Cause::Poison});
  bool loose = any_of(
      operands, [&](const Real &real) { return isLoose(real, tolerance); });
  if (uncertainty.cause == Cause::Poison ||
      (result.isOpen && !value.isZero()) ||
      (loose && tolerance.needsExactOperands) ||
      any_of(operands, [&](const Real &real) {
        return !real.isBounded || (result.isOpen && real.value.isNaN()) ||
               (tolerance.needsModerateOperands && !isModerate(real.value));
      }))
    return unbounded(value, uncertainty);
  if (loose || tolerance.ulps > 0 || tolerance.absoluteError > 0 ||
      (tolerance.contracts && !result.isExact))
    return boundCorners(function, value, operands, tolerance, uncertainty);
  if (value.isNaN() ||
      (value.isZero() && (result.isOpen || tolerance.noSignedZeros)))
    return within(value, 0, uncertainty);
  Wide size = std::abs(toWide(value));
  if (tolerance.flushes && size <= leastNormalOf(value.getSemantics()) &&
      (value.isDenormal() || !result.isExact))
    return within(value, size, uncertainty);
  return exactly(value, uncertainty);
}

static Wide computeWide(FloatOp op, ArrayRef<Wide> x, const Format &format,
                        RoundingMode mode) {
  using enum FloatOp;
  // clang-format off
  switch (op) {
  case Add: return x[0] + x[1];
  case Sub: return x[0] - x[1];
  case Mul: return x[0] * x[1];
  case Div: return x[0] / x[1];
  case Rem: return std::fmod(x[0], x[1]);
  case Sqrt: return std::sqrt(x[0]);
  case Fma:
    return widthOf(format) < 64 ? x[0] * x[1] + x[2] : std::fma(x[0], x[1], x[2]);
  case Round:
    return mode == RoundingMode::TowardZero        ? std::trunc(x[0])
         : mode == RoundingMode::TowardPositive    ? std::ceil(x[0])
         : mode == RoundingMode::TowardNegative    ? std::floor(x[0])
         : mode == RoundingMode::NearestTiesToAway ? std::round(x[0])
                                                   : std::nearbyint(x[0]);
  case Minimum: return std::isunordered(x[0], x[1]) ? NAN : std::min(x[0], x[1]);
  case Maximum: return std::isunordered(x[0], x[1]) ? NAN : std::max(x[0], x[1]);
  case MinNum: case MinimumNum: return std::fmin(x[0], x[1]);
  case MaxNum: case MaximumNum: return std::fmax(x[0], x[1]);
  }
  // clang-format on
  llvm_unreachable("unknown operation");
}

Scalar applyFloat(FloatOp op, ArrayRef<Real> operands,
                  FloatTolerance tolerance) {
  using enum FloatOp;
  const Format &format = operands[0].value.getSemantics();
  SmallVector<APFloat, 3> values;
  for (const Real &real : operands)
    values.push_back(real.value);
  RoundingMode mode = tolerance.rounding;
  FloatResult result = computeFloat(op, values, mode);
  // A NaN that an operation gave may be a signaling one that it passed on.
  if (op == MinNum || op == MaxNum)
    result.isOpen |= any_of(operands, [](const Real &real) {
      return real.value.isNaN() && !real.scalar.isKnown();
    });
  if (op >= Round) {
    tolerance.rounding = RoundingMode::NearestTiesToEven;
    tolerance.contracts = tolerance.reassociates = false;
  }
  tolerance.needsExactOperands |= op == Rem;
  if (tolerance.reassociates) {
    // In another order each rounding can be of a number as large as any term.
    constexpr int roundings = 8;
    tolerance.needsModerateOperands = true;
    tolerance.ulps += roundings;
    if (op == Add || op == Sub || op == Fma)
      tolerance.absoluteError +=
          roundings * epsilonOf(format) *
          (std::abs(operands[0].low * (op == Fma ? operands[1].low : 1)) +
           std::abs(operands.back().low));
  }
  return bound(
      [&](ArrayRef<Wide> x) { return computeWide(op, x, format, mode); },
      result, operands, tolerance);
}

Scalar applyFunction(RealFunction function, const Format &format,
                     ArrayRef<Real> operands, const FloatTolerance &tolerance) {
  SmallVector<Wide, 3> values;
  for (const Real &real : operands)
    values.push_back(toWide(real.value));
  Wide wide = function(values);
  APFloat value = fromWide(format, wide, tolerance.rounding);
  return bound(function, {value, toWide(value) == wide}, operands, tolerance);
}

Scalar multiplyAdd(ArrayRef<Real> operands, FloatTolerance tolerance) {
  FloatTolerance fusing = tolerance;
  fusing.contracts = true;
  Real product(applyFloat(FloatOp::Mul, operands.take_front(2), fusing),
               operands[0].value.getSemantics());
  return applyFloat(FloatOp::Add, {product, operands[2]}, tolerance);
}

Scalar eitherFloat(const Real &chosen, const Real &other,
                   Uncertainty uncertainty) {
  uncertainty.add(chosen.scalar.uncertainty);
  uncertainty.add(other.scalar.uncertainty);
  if (!chosen.isBounded || !other.isBounded || chosen.value.isNaN() ||
      other.value.isNaN() || uncertainty.cause >= Cause::Undef)
    return unbounded(chosen.value, uncertainty);
  return between(chosen.value, std::min(chosen.low, other.low),
                 std::max(chosen.high, other.high), uncertainty);
}

Scalar applyFlags(const Real &real, const FloatTolerance &tolerance) {
  if (breaksFlags(real.value, tolerance))
    return unbounded(real.value, {Cause::Poison});
  if (tolerance.noSignedZeros && real.scalar.isKnown() && real.value.isZero())
    return within(real.value, 0, real.scalar.uncertainty);
  return real.scalar;
}

Scalar withSign(const Real &real, bool negative) {
  Scalar result = real.scalar;
  uint64_t sign = uint64_t(1) << (widthOf(real.value.getSemantics()) - 1);
  result.bits = negative ? result.bits | sign : result.bits & ~sign;
  if (!real.isBounded || real.scalar.isKnown())
    result.note = Note::None;
  return result;
}

Scalar decide(function_ref<std::optional<uint64_t>(ArrayRef<Wide>)> function,
              unsigned width, ArrayRef<Real> operands,
              const FloatTolerance &tolerance) {
  Uncertainty uncertainty = doubtOf(operands, tolerance);
  SmallVector<Wide, 3> corner;
  for (const Real &real : operands)
    corner.push_back(toWide(real.value));
  std::optional<uint64_t> result = function(corner);
  if (!result || uncertainty.cause == Cause::Poison)
    return Scalar::poison(width);
  bool isKnown =
      all_of(operands, [](const Real &real) { return real.isBounded; });
  corner.clear();
  forEachCorner(operands, tolerance, corner, [&](ArrayRef<Wide> point) {
    isKnown &= function(point) == result;
  });
  if (isKnown)
    uncertainty.cause = Cause::None;
  else
    uncertainty.add({Cause::Rounding});
  return Scalar::exact(*result).weakened(uncertainty, width);
}

/// Hardware that sums may flush a denormal, whatever the mode.
static Wide errorAsTerm(const Real &real) {
  return (real.high - real.low) / 2 +
         (real.value.isDenormal() ? std::abs(toWide(real.value)) : 0);
}

void FloatSum::noteOperand(const Real &operand) {
  uncertainty.add(operand.scalar.uncertainty);
  isBounded &= operand.isBounded && operand.value.isFinite();
}

void FloatSum::addTerm(Wide value, Wide termError) {
  sum += value;
  magnitude += std::abs(value) + termError;
  error += termError;
  ++terms;
  if (value == 0 || !std::isfinite(value))
    return;
  int exponent = 0;
  auto digits =
      uint64_t(std::ldexp(std::abs(std::frexp(value, &exponent)), 64));
  lowestBit = std::min(lowestBit, exponent - 64 + countr_zero(digits));
}

void FloatSum::add(const Real &term) {
  noteOperand(term);
  addTerm(toWide(term.value), errorAsTerm(term));
}

void FloatSum::addProduct(const Real &a, const Real &b) {
  noteOperand(a);
  noteOperand(b);
  Wide x = toWide(a.value), y = toWide(b.value);
  Wide dx = errorAsTerm(a), dy = errorAsTerm(b);
  addTerm(x * y, std::abs(x) * dy + std::abs(y) * dx + dx * dy);
}

Scalar FloatSum::result(const Format &format) const {
  APFloat value = fromWide(format, sum);
  if (!isBounded || 2 * magnitude > toWide(APFloat::getLargest(format)))
    return unbounded(value, uncertainty);
  if (magnitude == 0)
    return within(value, 0, uncertainty);
  // No partial sum is rounded if all fit the precision.
  Wide unit = std::ldexp(Wide(1), std::min(lowestBit, 4096));
  if (error == 0 && unit >= leastNormalOf(format) &&
      magnitude * epsilonOf(format) < unit)
    return between(value, sum, sum, uncertainty);
  Wide rounding = std::expm1((terms + 1) * epsilonOf(format)) * magnitude;
  return within(value, error + rounding + terms * leastNormalOf(format),
                uncertainty);
}

} // namespace lanefuzz::kernelref
