// Reads AMD's intrinsics for arithmetic within a lane, from the ISA manuals.

#include "exec/reference/kernel/Step.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::kernelref {

/// For an instruction that approximates, and may take a denormal for zero.
static FloatTolerance freedomOfHardware(const Step &step) {
  FloatTolerance tolerance = toleranceOf(step, step.formatOf(0));
  tolerance.flushes = true;
  return tolerance;
}

/// The operand to the power of -1, -1/2 or 1/2.
template <bool Root, bool Reciprocal>
static void approximatePower(Step &step) {
  FloatTolerance tolerance = freedomOfHardware(step);
  // The instructions for `double` have the accuracy of a `float`.
  tolerance.ulps += step.out.width() == 64 ? 0x1p30 : 2;
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return applyFunction(
        [](ArrayRef<Wide> y) {
          Wide value = Root ? std::sqrt(y[0]) : y[0];
          return Reciprocal ? 1 / value : value;
        },
        step.resultFormat(), x, tolerance);
  });
}

static void fraction(Step &step) {
  const Format &format = step.resultFormat();
  FloatTolerance tolerance = toleranceOf(step, format);
  tolerance.needsExactOperands = true;
  Wide belowOne =
      1 - std::ldexp(1.0L, -int(APFloat::semanticsPrecision(format)));
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return applyFunction(
               [&](ArrayRef<Wide> y) {
                 return std::min(y[0] - std::floor(y[0]), belowOne);
               },
               format, x, tolerance)
        .weakened({x[0].value.isInfinity() ? Cause::Choice : Cause::None},
                  widthOf(format));
  });
}

/// With a NaN the result depends on modes and on the chip.
static void median(Step &step) {
  const Format &format = step.resultFormat();
  FloatTolerance tolerance = toleranceOf(step, format);
  tolerance.noSignedZeros = true;
  mapFloats(step, 3, [&](ArrayRef<Real> x) {
    bool hasNaN =
        any_of(x, [](const Real &real) { return real.value.isNaN(); });
    return applyFunction(
               [](ArrayRef<Wide> y) {
                 return std::fmax(std::fmin(y[0], y[1]),
                                  std::fmin(std::fmax(y[0], y[1]), y[2]));
               },
               format, x, tolerance)
        .weakened({hasNaN ? Cause::Choice : Cause::None}, widthOf(format));
  });
}

/// Zero times anything is zero.
static void multiplyLegacy(Step &step) {
  const Format &format = step.resultFormat();
  FloatTolerance tolerance = toleranceOf(step, format);
  mapFloats(step, step.in.size(), [&](ArrayRef<Real> x) {
    FloatTolerance own = tolerance;
    own.noSignedZeros = true;
    // The sum of the host is rounded once already.
    own.ulps += x.size() == 3;
    return applyFunction(
        [](ArrayRef<Wide> y) {
          return (y[0] == 0 || y[1] == 0 ? 0 : y[0] * y[1]) +
                 (y.size() == 3 ? y[2] : 0);
        },
        format, x, own);
  });
}

static void multiplyAddFlushing(Step &step) {
  FloatTolerance tolerance = freedomOfHardware(step);
  mapFloats(step, 3,
            [&](ArrayRef<Real> x) { return multiplyAdd(x, tolerance); });
}

template <bool Exponent>
static void takeApart(Step &step) {
  FloatTolerance tolerance = toleranceOf(step, step.formatOf(0));
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    auto [mantissa, exponent] = splitFloat(x[0], step.out.width(), tolerance);
    return Exponent ? exponent : mantissa;
  });
}

static void packTowardZero(Step &step) {
  FloatTolerance tolerance = toleranceOf(step, APFloat::IEEEhalf());
  tolerance.rounding = RoundingMode::TowardZero;
  mapElements(step, [&](unsigned element, unsigned lane) {
    return convertFloat({step.in[element][0][lane], APFloat::IEEEsingle()},
                        APFloat::IEEEhalf(), tolerance);
  });
}

template <bool Signed>
static APInt extend(const APInt &value, unsigned from, unsigned to) {
  return Signed ? value.trunc(from).sext(to) : value.trunc(from).zext(to);
}

template <bool Signed, bool High>
static void multiply24(Step &step) {
  mapIntegers(step, 2, [](ArrayRef<APInt> x) {
    return (extend<Signed>(x[0], 24, 64) * extend<Signed>(x[1], 24, 64))
        .lshr(High ? 32 : 0);
  });
}

template <bool Signed>
static void extractField(Step &step) {
  if (step.out.width() != 32)
    return step.unsupported("has a type that is not supported");
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    unsigned offset = x[1].urem(32), count = x[2].urem(32);
    APInt field = Signed ? x[0].ashr(offset) : x[0].lshr(offset);
    return count ? extend<Signed>(field, count, 32) : APInt(32, 0);
  });
}

static void leadingSignBits(Step &step) {
  mapIntegers(step, 1, [](ArrayRef<APInt> x) {
    unsigned count = x[0].getNumSignBits(), width = x[0].getBitWidth();
    return count == width ? APInt::getAllOnes(width) : APInt(width, count);
  });
}

static void permuteBytes(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    APInt bytes = x[0].concat(x[1]), result(32, 0);
    for (unsigned index = 0; index < 4; ++index) {
      unsigned selector = x[2].extractBitsAsZExtValue(8, 8 * index);
      uint64_t byte = selector < 8
                          ? bytes.extractBitsAsZExtValue(8, 8 * selector)
                      : selector < 12 ? 0xff * bytes[16 * (selector - 8) + 15]
                                      : 0xff * (selector > 12);
      result.insertBits(byte, 8 * index, 8);
    }
    return result;
  });
}

static void alignBytes(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    return funnelShift(/*left=*/false, x[0], x[1], x[2] * 8);
  });
}

/// With `SkipsZeros`, a field of the second operand that is 0 does not count.
template <unsigned Field, unsigned Shift = 0, bool SkipsZeros = false>
static void sumDifferences(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    uint64_t sum = 0;
    for (unsigned bit = 0; bit < 32; bit += Field)
      if (uint64_t b = x[1].extractBitsAsZExtValue(Field, bit);
          b || !SkipsZeros)
        sum += AbsoluteDifference(x[0].extractBitsAsZExtValue(Field, bit), b);
    return x[2] + (sum << Shift);
  });
}

template <bool Signed, unsigned Field>
static void dotProduct(Step &step) {
  mapElements(step, [&](unsigned, unsigned lane) {
    Uncertainty uncertainty = step.in[2][0][lane].uncertainty;
    APInt sum = extend<Signed>(APInt(64, step.in[2][0][lane].bits), 32, 64);
    for (unsigned bit = 0; bit < 32; bit += Field) {
      APInt product(64, 1);
      for (const Values &operand : {step.in[0], step.in[1]}) {
        const Scalar &part = operand[bit / operand.width()][lane];
        uncertainty.add(part.uncertainty);
        product *= extend<Signed>(APInt(64, part.bits >> bit % operand.width()),
                                  Field, 64);
      }
      sum += product;
    }
    sum = !step.immediate(3) ? sum.trunc(32)
          : Signed           ? sum.truncSSat(32)
                             : sum.truncUSat(32);
    return Scalar::exact(sum.getZExtValue()).weakened(uncertainty, 32);
  });
}

static void floatDotProduct(Step &step) {
  if (step.immediate(3))
    return step.unsupported("clamps its result");
  mapElements(step, [&](unsigned, unsigned lane) {
    FloatSum sum;
    sum.add({step.in[2][0][lane], step.resultFormat()});
    for (unsigned part : {0, 1})
      sum.addProduct({step.in[0][part][lane], step.formatOf(0)},
                     {step.in[1][part][lane], step.formatOf(1)});
    return sum.result(step.resultFormat());
  });
}

/// The last operand is a truth table, in which the first operand weighs most.
static void applyTruthTable(Step &step) {
  uint64_t truth = step.immediate(3);
  mapIntegers(step, 3, [&](ArrayRef<APInt> x) {
    APInt result(x[0].getBitWidth(), 0);
    for (unsigned bit = 0; bit < result.getBitWidth(); ++bit)
      result.setBitVal(
          bit, truth >> (4 * x[0][bit] + 2 * x[1][bit] + x[2][bit]) & 1);
    return result;
  });
}

void addAmdMathIntrinsics(IntrinsicTable &table) {
  addIntrinsics(
      table, "amdgcn.",
      {
          {"rcp", approximatePower<false, true>},
          {"rsq", approximatePower<true, true>},
          {"sqrt", approximatePower<true, false>},
          {"exp2",
           [](Step &step) {
             approximateExponential(step, 2, freedomOfHardware(step));
           }},
          {"log",
           [](Step &step) {
             approximateLogarithm(step, 2, freedomOfHardware(step));
           }},
          {"sin",
           [](Step &step) { approximateSine(step, 4 * quarterTurn, 0); }},
          {"cos",
           [](Step &step) {
             approximateSine(step, 4 * quarterTurn, quarterTurn);
           }},
          {"fdiv.fast",
           [](Step &step) {
             mapFloats(step, 2, [](ArrayRef<Real> x) {
               return applyFloat(FloatOp::Div, x,
                                 {.flushes = true,
                                  .needsModerateOperands = true,
                                  .ulps = 2.5});
             });
           }},
          {"fract", fraction},
          {"fmed3", median},
          {"fmul.legacy", multiplyLegacy},
          {"fma.legacy", multiplyLegacy},
          {"fmad.ftz", multiplyAddFlushing},
          {"frexp.mant", takeApart<false>},
          {"frexp.exp", takeApart<true>},
          {"class", testClass},
          {"cvt.pkrtz", packTowardZero},
          {"fdot2", floatDotProduct},
          {"mul.i24", multiply24<true, false>},
          {"mul.u24", multiply24<false, false>},
          {"mulhi.i24", multiply24<true, true>},
          {"mulhi.u24", multiply24<false, true>},
          {"sbfe", extractField<true>},
          {"ubfe", extractField<false>},
          {"sffbh", leadingSignBits},
          {"perm", permuteBytes},
          {"alignbyte", alignBytes},
          {"sad.u8", sumDifferences<8>},
          {"sad.hi.u8", sumDifferences<8, 16>},
          {"sad.u16", sumDifferences<16>},
          {"msad.u8", sumDifferences<8, 0, true>},
          {"sdot2", dotProduct<true, 16>},
          {"udot2", dotProduct<false, 16>},
          {"sdot4", dotProduct<true, 8>},
          {"udot4", dotProduct<false, 8>},
          {"sdot8", dotProduct<true, 4>},
          {"udot8", dotProduct<false, 4>},
          {"bitop3", applyTruthTable},
      });
}

} // namespace lanefuzz::kernelref
