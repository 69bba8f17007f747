// Reads LLVM's own intrinsics on floats.

#include "exec/reference/kernel/Step.h"

#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::kernelref {

static FloatTolerance toleranceOf(const Step &step) {
  return toleranceOf(step, step.formatOf(0));
}

template <FloatOp Op, unsigned Operands,
          RoundingMode Mode = RoundingMode::NearestTiesToEven>
static void compute(Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  tolerance.rounding = Mode;
  if (Op == FloatOp::Sqrt && (mayApproximate(step) || tolerance.ulps > 0)) {
    // The instruction for `double` has the accuracy of a `float`.
    tolerance.ulps +=
        step.out.width() == 64 && mayApproximate(step) ? 0x1p30 : 2;
    tolerance.flushes = true;
  }
  mapFloats(step, Operands,
            [&](ArrayRef<Real> x) { return applyFloat(Op, x, tolerance); });
}

template <RoundingMode Mode>
static constexpr Evaluator roundWith = compute<FloatOp::Round, 1, Mode>;

static void fuseOrNot(Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  mapFloats(step, 3,
            [&](ArrayRef<Real> x) { return multiplyAdd(x, tolerance); });
}

static void magnitude(Step &step) {
  mapFloats(step, 1, [](ArrayRef<Real> x) { return withSign(x[0], false); });
}

static void copySign(Step &step) {
  bool ignoresZeros = toleranceOf(step).noSignedZeros;
  mapFloats(step, 2, [&](ArrayRef<Real> x) {
    const Real &sign = x[1];
    Uncertainty uncertainty = sign.scalar.uncertainty;
    if (sign.isBounded && (sign.low > 0 || sign.high < 0))
      uncertainty.cause = Cause::None;
    if (ignoresZeros && sign.value.isZero())
      uncertainty.add({Cause::Rounding});
    return withSign(x[0], sign.value.isNegative())
        .weakened(uncertainty, step.out.width());
  });
}

static void canonicalize(Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return convertFloat(x[0], step.resultFormat(), tolerance);
  });
}

static void scaleByPowerOfTwo(Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  const Format &format = step.resultFormat();
  mapElements(step, [&](unsigned element, unsigned lane) {
    Integer exponent = step.in[1].integerAt(element, lane);
    auto by =
        int(std::clamp(exponent.bits.signedRoundToDouble(), -4000.0, 4000.0));
    return applyFunction([&](ArrayRef<Wide> x) { return std::ldexp(x[0], by); },
                         format, Real(step.in[0].at(element, lane), format),
                         tolerance)
        .weakened(exponent.uncertainty, widthOf(format));
  });
}

std::pair<Scalar, Scalar> splitFloat(const Real &real, unsigned exponentWidth,
                                     const FloatTolerance &tolerance) {
  const Format &format = real.value.getSemantics();
  int exponent = 0;
  APFloat fraction =
      frexp(real.value, exponent, RoundingMode::NearestTiesToEven);
  Uncertainty uncertainty = applyFlags(real, tolerance).uncertainty;
  if (tolerance.flushes && real.value.isDenormal())
    uncertainty.add({Cause::Rounding});
  Scalar power = Scalar::exact(exponent & maskOf(exponentWidth));
  if (!real.value.isFinite())
    power = Scalar::anything(exponentWidth, Cause::Choice);
  Scalar mantissa = real.value.isNaN()
                        ? convertFloat(real, format, {})
                        : Real::constant(toWide(fraction), format).scalar;
  return {mantissa.weakened(uncertainty, widthOf(format)),
          power.weakened(uncertainty, exponentWidth)};
}

static void fractionAndExponent(Step &step) {
  unsigned count = step.in[0].elements();
  FloatTolerance tolerance = toleranceOf(step);
  for (unsigned element = 0; element < count; ++element)
    for (unsigned lane : step.active)
      std::tie(step.out[element][lane], step.out[count + element][lane]) =
          splitFloat({step.in[0][element][lane], step.formatOf(0)},
                     step.out.width(count), tolerance);
}

void testClass(Step &step) {
  mapElements(step, [&](unsigned element, unsigned lane) {
    Real real(step.in[0].at(element, lane), step.formatOf(0));
    const Scalar &classes = step.in[1].at(element, lane);
    Uncertainty uncertainty = real.scalar.uncertainty;
    const Format &format = real.value.getSemantics();
    if (real.isBounded && real.value.isNormal() &&
        fromWide(format, real.low).classify() ==
            fromWide(format, real.high).classify())
      uncertainty.cause = Cause::None;
    uncertainty.add(classes.uncertainty);
    return Scalar::exact((real.value.classify() & classes.bits) != 0)
        .weakened(uncertainty, 1);
  });
}

// The language reference promises no accuracy for the functions below. The
// bounds are some times those that the vendors document.

void approximateExponential(Step &step, Wide base, FloatTolerance tolerance) {
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    FloatTolerance own = tolerance;
    // The operand may first be scaled for base 2, and rounded.
    own.ulps += 4;
    if (base != 2 && x[0].value.isFinite())
      own.ulps += 4 * std::min<double>(std::abs(x[0].low), 1000);
    return applyFunction(
        [&](ArrayRef<Wide> y) { return std::exp2(y[0] * std::log2(base)); },
        step.resultFormat(), x, own);
  });
}

void approximateLogarithm(Step &step, Wide base, FloatTolerance tolerance) {
  tolerance.ulps += 4;
  tolerance.absoluteError = 0x1p-21;
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return applyFunction(
        [&](ArrayRef<Wide> y) { return std::log2(y[0]) / std::log2(base); },
        step.resultFormat(), x, tolerance);
  });
}

void approximateSine(Step &step, Wide scale, Wide phase) {
  const Format &format = step.resultFormat();
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    Wide angle = std::abs(x[0].low * scale);
    Wide epsilon = std::ldexp(
        1.0, -int(std::min(24u, APFloat::semanticsPrecision(format))));
    FloatTolerance tolerance = {.flushes = true, .ulps = 4};
    tolerance.absoluteError =
        0x1p-17 + 8 * epsilon * angle + (x[0].high - x[0].low) * scale;
    Scalar result = applyFunction(
        [&](ArrayRef<Wide> y) { return std::sin(y[0] * scale + phase); },
        format, x, tolerance);
    return angle < 300 ? result
                       : result.weakened({Cause::Rounding}, widthOf(format));
  });
}

static Wide baseOf(const Step &step) {
  return step.name.ends_with("2")    ? 2
         : step.name.ends_with("10") ? 10
                                     : std::exp(1.0L);
}

static FloatTolerance freedomOfLibrary(const Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  tolerance.flushes |= mayApproximate(step) || step.out.width() < 32;
  return tolerance;
}

static void exponential(Step &step) {
  approximateExponential(step, baseOf(step), freedomOfLibrary(step));
}

static void logarithm(Step &step) {
  approximateLogarithm(step, baseOf(step), freedomOfLibrary(step));
}

/// The targets compute it through a logarithm, which a negative base lacks.
static void power(Step &step) {
  const Format &format = step.resultFormat();
  mapFloats(step, 2, [&](ArrayRef<Real> x) {
    FloatTolerance tolerance = {.flushes = true, .needsModerateOperands = true};
    tolerance.ulps = 8 + 8 * double(std::abs(x[1].low) *
                                    (1 + std::abs(std::log2(x[0].low))));
    bool isBounded =
        x[0].low > 0 && tolerance.ulps < (step.out.width() < 32 ? 64 : 4096);
    if (!isBounded)
      tolerance.ulps = 0;
    return applyFunction([](ArrayRef<Wide> y) { return std::pow(y[0], y[1]); },
                         format, x, tolerance)
        .weakened({isBounded ? Cause::None : Cause::Rounding}, widthOf(format));
  });
}

static void integerPower(Step &step) {
  const Format &format = step.resultFormat();
  mapElements(step, [&](unsigned element, unsigned lane) {
    Integer exponent = step.in[1].integerAt(0, lane);
    double count = exponent.bits.signedRoundToDouble();
    Real base(step.in[0].at(element, lane), format);
    // It too may go through a logarithm.
    if (std::abs(count) > 4 || !(base.low > 0))
      exponent.uncertainty.add({Cause::Rounding});
    return applyFunction(
               [&](ArrayRef<Wide> x) { return std::pow(x[0], count); }, format,
               base,
               {.flushes = true, .needsModerateOperands = true, .ulps = 512})
        .weakened(exponent.uncertainty, widthOf(format));
  });
}

template <RoundingMode Mode>
static void roundToInteger(Step &step) {
  FloatTolerance tolerance = toleranceOf(step);
  tolerance.rounding = Mode;
  if (step.out.layout->partsPerElement > 1)
    return step.unsupported("has a result of more than 64 bits");
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    Scalar result =
        floatToInteger(x[0], step.out.width(), true, false, tolerance);
    // What does not fit is arbitrary here, and not poison.
    return result.isPoison() && !x[0].scalar.isPoison()
               ? Scalar::anything(step.out.width(), Cause::Choice)
               : result;
  });
}

template <unsigned Opcode>
static void asInstruction(Step &step) {
  evaluateFloatOperator(step, Opcode);
}

static void truncateWithMode(Step &step) {
  FloatTolerance tolerance = toleranceOf(step, step.resultFormat());
  const Metadata *mode =
      cast<MetadataAsValue>(step.op.getOperand(1))->getMetadata();
  tolerance.rounding =
      *convertStrToRoundingMode(cast<MDString>(mode)->getString());
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return convertFloat(x[0], step.resultFormat(), tolerance);
  });
}

/// Nothing here changes the rounding mode, so it is the default.
static void constrained(Step &step) {
  const auto *call = dyn_cast<ConstrainedFPIntrinsic>(&step.op);
  if (!call ||
      !is_contained({RoundingMode::Dynamic, RoundingMode::NearestTiesToEven},
                    call->getRoundingMode().value_or(RoundingMode::Dynamic)))
    return step.unsupported("assumes a rounding mode other than the default");
  if (const auto *comparison = dyn_cast<ConstrainedFPCmpIntrinsic>(call))
    return mapFloats(
        step, 2, [&, tolerance = toleranceOf(step)](ArrayRef<Real> x) {
          return compareFloats(comparison->getPredicate(), x, tolerance);
        });
  StringRef name = step.name.rsplit('.').second;
  for (unsigned opcode = Instruction::BinaryOpsBegin;
       opcode < Instruction::CastOpsEnd; ++opcode)
    if (name == Instruction::getOpcodeName(opcode))
      return evaluateFloatOperator(step, opcode);
  Evaluator plain = findIntrinsic(name);
  plain ? plain(step) : step.unsupported();
}

template <FloatOp Op>
static void reduceVector(Step &step) {
  const Format &format = step.resultFormat();
  FloatTolerance tolerance = toleranceOf(step, format);
  for (unsigned lane : step.active) {
    SmallVector<Real, 8> terms;
    for (Values operand : step.in)
      for (unsigned element = 0; element < operand.elements(); ++element)
        terms.emplace_back(operand[element][lane], format);
    Scalar total = terms.front().scalar;
    for (const Real &term : drop_begin(terms))
      total = applyFloat(Op, {{total, format}, term}, tolerance);
    step.out[0][lane] = total;
  }
}

void addFloatIntrinsics(IntrinsicTable &table) {
  using enum FloatOp;
  using enum RoundingMode;
  addIntrinsics(
      table, "",
      {
          {"sqrt", compute<Sqrt, 1>},
          {"fma", compute<Fma, 3>},
          {"fmuladd", fuseOrNot},
          {"minnum", compute<MinNum, 2>},
          {"maxnum", compute<MaxNum, 2>},
          {"minimum", compute<Minimum, 2>},
          {"maximum", compute<Maximum, 2>},
          {"minimumnum", compute<MinimumNum, 2>},
          {"maximumnum", compute<MaximumNum, 2>},
          {"floor", roundWith<TowardNegative>},
          {"ceil", roundWith<TowardPositive>},
          {"trunc", roundWith<TowardZero>},
          {"round", roundWith<NearestTiesToAway>},
          {"rint", roundWith<NearestTiesToEven>},
          {"nearbyint", roundWith<NearestTiesToEven>},
          {"roundeven", roundWith<NearestTiesToEven>},
          {"lrint", roundToInteger<NearestTiesToEven>},
          {"llrint", roundToInteger<NearestTiesToEven>},
          {"lround", roundToInteger<NearestTiesToAway>},
          {"llround", roundToInteger<NearestTiesToAway>},
          {"fabs", magnitude},
          {"copysign", copySign},
          {"canonicalize", canonicalize},
          {"ldexp", scaleByPowerOfTwo},
          {"frexp", fractionAndExponent},
          {"is.fpclass", testClass},
          {"exp", exponential},
          {"exp2", exponential},
          {"exp10", exponential},
          {"log", logarithm},
          {"log2", logarithm},
          {"log10", logarithm},
          {"sin", [](Step &step) { approximateSine(step, 1, 0); }},
          {"cos", [](Step &step) { approximateSine(step, 1, quarterTurn); }},
          {"pow", power},
          {"powi", integerPower},
          {"fptosi.sat", asInstruction<Instruction::FPToSI>},
          {"fptoui.sat", asInstruction<Instruction::FPToUI>},
          {"fptrunc.round", truncateWithMode},
          {"experimental.constrained.*", constrained},
          {"vector.reduce.fadd", reduceVector<Add>},
          {"vector.reduce.fmul", reduceVector<Mul>},
          {"vector.reduce.fmin", reduceVector<MinNum>},
          {"vector.reduce.fmax", reduceVector<MaxNum>},
          {"vector.reduce.fminimum", reduceVector<Minimum>},
          {"vector.reduce.fmaximum", reduceVector<Maximum>},
      });
}

} // namespace lanefuzz::kernelref
