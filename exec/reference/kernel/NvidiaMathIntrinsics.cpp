// Reads NVIDIA's intrinsics for arithmetic within a lane, from the PTX ISA.
// Their names have the modifiers of the instruction, as in
// "nvvm.fma.rz.ftz.sat.f".

#include "exec/reference/kernel/Step.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::kernelref {
namespace {

struct Modifiers {
  /// Stops the execution if it does not know one.
  Modifiers(Step &step, const Format &format);

  /// Applies `sat` and `relu`.
  Scalar clamp(const Scalar &result, const Format &format) const;

  StringRef operation;
  FloatTolerance tolerance;
  bool approximates = false, saturates = false, relu = false, keepsNaN = false;
};

} // namespace

Modifiers::Modifiers(Step &step, const Format &format)
    : tolerance(toleranceOf(step, format)) {
  SmallVector<StringRef, 8> words;
  step.name.split(words, '.');
  operation = words[1];
  for (StringRef word : drop_begin(words, 2)) {
    if (word == "rz" || word == "rm" || word == "rp")
      tolerance.rounding = word == "rz"   ? RoundingMode::TowardZero
                           : word == "rm" ? RoundingMode::TowardNegative
                                          : RoundingMode::TowardPositive;
    else if (word == "ftz")
      tolerance.flushes = true;
    else if (word == "approx" || word == "full")
      approximates = true;
    else if (word == "sat")
      saturates = true;
    else if (word == "relu")
      relu = true;
    else if (word == "nan")
      keepsNaN = true;
    else if (!is_contained({"rn", "f", "d", "f16", "f16x2", "bf16", "bf16x2"},
                           word))
      step.unsupported();
  }
  // LLVM turns one that rounds to nearest into its own instruction, and may
  // fuse it.
  tolerance.contracts |= operation == "add" || operation == "mul";
}

Scalar Modifiers::clamp(const Scalar &result, const Format &format) const {
  if (!saturates && !relu)
    return result;
  return applyFunction(
      [&](ArrayRef<Wide> x) {
        return saturates  ? std::fmin(std::fmax(x[0], 0), 1)
               : x[0] < 0 ? 0
                          : x[0];
      },
      format, Real(result, format),
      {.noSignedZeros = true, .flushes = tolerance.flushes});
}

template <FloatOp Op, RoundingMode Mode = RoundingMode::Dynamic>
static void compute(Step &step) {
  const Format &format = step.resultFormat();
  Modifiers modifiers(step, format);
  FloatTolerance tolerance = modifiers.tolerance;
  if (Mode != RoundingMode::Dynamic)
    tolerance.rounding = Mode;
  if (modifiers.approximates || step.name == "nvvm.sqrt.f") {
    tolerance.ulps += 2;
    tolerance.needsModerateOperands = Op == FloatOp::Div;
  }
  FloatOp op = !modifiers.keepsNaN     ? Op
               : Op == FloatOp::MinNum ? FloatOp::Minimum
                                       : FloatOp::Maximum;
  mapFloats(step, step.in.size(), [&](ArrayRef<Real> x) {
    return modifiers.clamp(applyFloat(op, x, tolerance), format);
  });
}

template <bool Root>
static void reciprocal(Step &step) {
  const Format &format = step.resultFormat();
  Modifiers modifiers(step, format);
  FloatTolerance tolerance = modifiers.tolerance;
  // Those for `double` compute only the upper word.
  if (modifiers.approximates)
    tolerance.ulps += widthOf(format) == 64 ? 0x1p34 : 3;
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    if (!Root)
      return applyFloat(FloatOp::Div, {Real::constant(1, format), x[0]},
                        tolerance);
    return applyFunction([](ArrayRef<Wide> y) { return 1 / std::sqrt(y[0]); },
                         format, x, tolerance);
  });
}

static void saturate(Step &step) {
  Modifiers modifiers(step, step.resultFormat());
  modifiers.saturates = true;
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return modifiers.clamp(x[0].scalar, step.resultFormat());
  });
}

/// Unlike LLVM's own, these may change a NaN.
template <bool Negates>
static void changeSign(Step &step) {
  Modifiers modifiers(step, step.resultFormat());
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return applyFunction(
        [](ArrayRef<Wide> y) { return Negates ? -y[0] : std::abs(y[0]); },
        step.resultFormat(), x, modifiers.tolerance);
  });
}

static FloatTolerance freedomOfApproximation(Step &step) {
  FloatTolerance tolerance = Modifiers(step, step.resultFormat()).tolerance;
  tolerance.flushes |= step.out.width() < 32;
  return tolerance;
}

/// What a NaN gives depends on the types.
static void toInteger(Step &step) {
  Modifiers modifiers(step, step.formatOf(0));
  unsigned width = step.out.width();
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return floatToInteger(x[0], width, !modifiers.operation.contains('u'),
                          /*saturates=*/true, modifiers.tolerance)
        .weakened({x[0].value.isNaN() ? Cause::Choice : Cause::None}, width);
  });
}

static void fromInteger(Step &step) {
  Modifiers modifiers(step, step.resultFormat());
  mapElements(step, [&](unsigned, unsigned lane) {
    return integerToFloat(step.in[0].integerAt(0, lane),
                          !modifiers.operation.contains('u'),
                          step.resultFormat(), modifiers.tolerance.rounding);
  });
}

/// With two operands, the first goes to the upper half.
static void narrow(Step &step) {
  const Format &format = step.op.getType()->isIntegerTy() ? APFloat::IEEEhalf()
                                                          : step.resultFormat();
  Modifiers modifiers(step, format);
  mapElements(step, [&](unsigned element, unsigned lane) {
    Real real(step.in[step.in.size() - 1 - element][0][lane], step.formatOf(0));
    return modifiers.clamp(convertFloat(real, format, modifiers.tolerance),
                           format);
  });
}

/// The last word of the name is the type, such as "ui" or "ll".
static bool isUnsigned(const Step &step) {
  return step.name.rsplit('.').second.starts_with("u");
}

static void multiplyHigh(Step &step) {
  IntOp op = isUnsigned(step) ? IntOp::UMulHigh : IntOp::SMulHigh;
  mapIntegers(step, 2,
              [&](ArrayRef<APInt> x) { return computeInt(op, x[0], x[1]); });
}

static void multiply24(Step &step) {
  auto low = [&](const APInt &value) {
    return isUnsigned(step) ? value.trunc(24).zext(32)
                            : value.trunc(24).sext(32);
  };
  mapIntegers(step, 2,
              [&](ArrayRef<APInt> x) { return low(x[0]) * low(x[1]); });
}

static void sumDifference(Step &step) {
  mapIntegers(step, 3, [&](ArrayRef<APInt> x) {
    return x[2] + (isUnsigned(step) ? APIntOps::abdu(x[0], x[1])
                                    : APIntOps::abds(x[0], x[1]));
  });
}

/// Three bits pick a byte, and the fourth asks for its sign alone.
static void permuteBytes(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    APInt bytes = x[1].concat(x[0]), result(32, 0);
    for (unsigned index = 0; index < 4; ++index) {
      unsigned selector = x[2].extractBitsAsZExtValue(4, 4 * index);
      result.insertBits(
          bytes.extractBits(8, selector % 8 * 8).ashr(selector < 8 ? 0 : 7),
          8 * index);
    }
    return result;
  });
}

template <bool Left>
static void shiftPairClamped(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    return x[2].uge(32) ? x[Left] : funnelShift(Left, x[0], x[1], x[2]);
  });
}

/// "nvvm.idp4a.s.u" has a letter for the signedness of each operand.
static void dotProduct(Step &step) {
  StringRef signs = step.name.take_back(3);
  mapIntegers(step, 3, [&](ArrayRef<APInt> x) {
    APInt sum = x[2];
    for (unsigned bit = 0; bit < 32; bit += 8) {
      auto byteOf = [&](unsigned operand) {
        APInt byte = x[operand].extractBits(8, bit);
        return signs[2 * operand] == 's' ? byte.sext(32) : byte.zext(32);
      };
      sum += byteOf(0) * byteOf(1);
    }
    return sum;
  });
}

void addNvidiaMathIntrinsics(IntrinsicTable &table) {
  using enum FloatOp;
  using enum RoundingMode;
  addIntrinsics(
      table, "nvvm.",
      {
          {"add.*", compute<Add>},
          {"mul.*", compute<Mul>},
          {"div.*", compute<Div>},
          {"fma.*", compute<Fma>},
          {"sqrt.*", compute<Sqrt>},
          {"fmin.*", compute<MinNum>},
          {"fmax.*", compute<MaxNum>},
          {"floor.*", compute<Round, TowardNegative>},
          {"ceil.*", compute<Round, TowardPositive>},
          {"trunc.*", compute<Round, TowardZero>},
          {"rcp.*", reciprocal<false>},
          {"rsqrt.*", reciprocal<true>},
          {"saturate.*", saturate},
          {"fabs", changeSign<false>},
          {"fabs.*", changeSign<false>},
          {"neg.*", changeSign<true>},
          {"ex2.*",
           [](Step &step) {
             approximateExponential(step, 2, freedomOfApproximation(step));
           }},
          {"lg2.*",
           [](Step &step) {
             approximateLogarithm(step, 2, freedomOfApproximation(step));
           }},
          {"sin.*", [](Step &step) { approximateSine(step, 1, 0); }},
          {"cos.*", [](Step &step) { approximateSine(step, 1, quarterTurn); }},
          {"d2i.lo",
           [](Step &step) {
             mapIntegers(step, 1, [](ArrayRef<APInt> x) { return x[0]; });
           }},
          {"d2i.hi",
           [](Step &step) {
             mapIntegers(step, 1,
                         [](ArrayRef<APInt> x) { return x[0].lshr(32); });
           }},
          {"lohi.i2d",
           [](Step &step) {
             mapIntegers(step, 2,
                         [](ArrayRef<APInt> x) { return x[1].concat(x[0]); });
           }},
          {"mulhi.*", multiplyHigh},
          {"mul24.*", multiply24},
          {"sad.*", sumDifference},
          {"prmt", permuteBytes},
          {"fshl.clamp", shiftPairClamped<true>},
          {"fshr.clamp", shiftPairClamped<false>},
          {"idp4a.*", dotProduct},
      });
  for (StringRef real : {"f", "d"}) {
    for (StringRef integer : {"i", "ui", "ll", "ull"}) {
      table[("nvvm." + real + "2" + integer + ".*").str()] = toInteger;
      table[("nvvm." + integer + "2" + real + ".*").str()] = fromInteger;
    }
  }
  for (StringRef name :
       {"d2f", "f2h", "f2f16", "f2bf16", "ff2f16x2", "ff2bf16x2"})
    table[("nvvm." + name + ".*").str()] = narrow;
}

} // namespace lanefuzz::kernelref
