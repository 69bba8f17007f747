// Float arithmetic. It runs on the host's doubles, and on APFloat where a .f64
// result is a NaN or is not rounded to nearest.

#include "exec/ptx/Floats.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

static double source(In in, uint64_t bits) {
  return readFloat(in.instruction, in.instruction.sourceType, bits);
}

static uint64_t finish(In in, double value) {
  return finishFloat(in.instruction, value);
}

static bool roundsToNearest(In in) {
  return in.instruction.rounding == RoundingMode::NearestTiesToEven;
}

static APFloat toDouble(uint64_t bits) {
  return toFloat(APFloat::IEEEdouble(), bits);
}

using Operation = APFloat::opStatus (APFloat::*)(const APFloat &, RoundingMode);

/// `result` is the host's, for .f64 operands `a` and `b`.
static uint64_t finishDouble(In in, double result, uint64_t a,
                             Operation operation, uint64_t b) {
  if (roundsToNearest(in) && !std::isnan(result))
    return finish(in, result);
  APFloat value = toDouble(a);
  (value.*operation)(toDouble(b), in.instruction.rounding);
  return finish(in, value.convertToDouble());
}

/// The second source has the type of the result.
template <bool subtracts>
static uint64_t addOrSubtract(In in) {
  double a = source(in, in.a), b = readFloat(in.instruction, in.type, in.b);
  if (subtracts)
    b = -b;
  if (in.type.bits == 64)
    return finishDouble(in, a + b, in.a,
                        subtracts ? &APFloat::subtract : &APFloat::add, in.b);
  return finish(in, addToOdd(a, b, in.instruction.rounding));
}

/// The product of two narrower floats is exact.
static uint64_t multiply(In in) {
  double product = source(in, in.a) * source(in, in.b);
  return in.type.bits == 64
             ? finishDouble(in, product, in.a, &APFloat::multiply, in.b)
             : finish(in, product);
}

static uint64_t multiplyAndAdd(In in) {
  double a = source(in, in.a), b = source(in, in.b);
  double c = readFloat(in.instruction, in.type, in.c);
  if (in.type.bits != 64)
    return finish(in, addToOdd(a * b, c, in.instruction.rounding));
  if (double result = std::fma(a, b, c);
      roundsToNearest(in) && !std::isnan(result))
    return finish(in, result);
  APFloat value = toDouble(in.a);
  value.fusedMultiplyAdd(toDouble(in.b), toDouble(in.c),
                         in.instruction.rounding);
  return toBits(value);
}

/// A quotient or a root of narrower floats is never so near to another float
/// that rounding it twice would matter.
static uint64_t divide(In in, double a, double b) {
  return in.type.bits == 64
             ? finishDouble(in, a / b, std::bit_cast<uint64_t>(a),
                            &APFloat::divide, std::bit_cast<uint64_t>(b))
             : finish(in, a / b);
}

static uint64_t squareRoot(In in) {
  double value = source(in, in.a), root = std::sqrt(value);
  if (in.type.bits != 64 || roundsToNearest(in))
    return finish(in, root);
  // The scale keeps the remainder from underflowing.
  double scale = value < 1 ? 0x1p200 : 1;
  double remainder =
      std::fma(-root * scale, root * scale, value * scale * scale);
  bool goesUp = in.instruction.rounding == RoundingMode::TowardPositive;
  if (goesUp ? remainder > 0 : remainder < 0)
    root = std::nextafter(root, goesUp ? HUGE_VAL : 0.0);
  return finish(in, root);
}

static void addArithmetic(OpcodeTable &table) {
  StringRef rest = ".ftz?.sat?.FLOAT|HALVES|f32x2";
  auto add = [](In in) { return addOrSubtract</*subtracts=*/false>(in); };
  auto subtract = [](In in) { return addOrSubtract</*subtracts=*/true>(in); };
  table.addPerElement("add.ROUND?" + rest, "t = t t", add);
  table.addPerElement("sub.ROUND?" + rest, "t = t t", subtract);
  table.addPerElement("mul.ROUND?" + rest, "t = t t", multiply);
  table.addPerElement("fma|mad.ROUND" + rest, "t = t t t", multiplyAndAdd);
  table.addPerElement("fma.rn.ftz?.relu.f16|bf16|HALVES", "t = t t t",
                      multiplyAndAdd);
  table.addPerLane("add.ROUND?.sat?.f32.f16|bf16", "t = s t", add);
  table.addPerLane("sub.ROUND?.sat?.f32.f16|bf16", "t = s t", subtract);
  table.addPerLane("fma.ROUND.sat?.f32.f16|bf16", "t = s s t", multiplyAndAdd);

  table.addPerLane("div.ROUND|full.ftz?.f32|f64", "t = t t", [](In in) {
    return divide(in, source(in, in.a), source(in, in.b));
  });
  table.addPerLane("rcp.ROUND.ftz?.f32|f64", "t = t",
                   [](In in) { return divide(in, 1, source(in, in.a)); });
  table.addPerLane("sqrt.ROUND|approx.ftz?.f32|f64", "t = t", squareRoot);
}

/// Each gives the nearest float, which is within the error that the ISA allows.
static void addApproximations(OpcodeTable &table) {
  auto row = [&](StringRef pattern, double (*compute)(double)) {
    table.addPerElement(pattern, "t = t", [=](In in) {
      return finish(in, compute(source(in, in.a)));
    });
  };
  auto reciprocal = [](double x) { return 1 / x; };
  auto reciprocalRoot = [](double x) { return 1 / std::sqrt(x); };
  row("rcp.approx.ftz?.f32", reciprocal);
  row("rsqrt.approx.ftz?.f32", reciprocalRoot);
  row("rsqrt.approx.f64", reciprocalRoot);
  row("sin.approx.ftz?.f32", [](double x) { return std::sin(x); });
  row("cos.approx.ftz?.f32", [](double x) { return std::cos(x); });
  row("lg2.approx.ftz?.f32", [](double x) { return std::log2(x); });
  row("ex2.approx.ftz?.f32|f16|bf16|HALVES",
      [](double x) { return std::exp2(x); });
  row("tanh.approx.f32|f16|bf16|HALVES", [](double x) { return std::tanh(x); });

  // These two read and write only the upper half of a .f64.
  auto coarseRow = [&](StringRef name, double (*compute)(double)) {
    table.addPerLane(name + ".approx.ftz.f64", "t = t", [=](In in) {
      constexpr uint64_t upper = 0xffffffff00000000, nan = 0x7fffffff00000000;
      double result = compute(source(in, in.a & upper));
      return std::isnan(result) ? nan : finish(in, result) & upper;
    });
  };
  coarseRow("rcp", reciprocal);
  coarseRow("rsqrt", reciprocalRoot);

  // It multiplies by a reciprocal, which is 0 for a very large divisor.
  table.addPerLane("div.approx.ftz?.f32", "t = t t", [](In in) {
    double a = source(in, in.a), b = source(in, in.b);
    return finish(in,
                  std::abs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b);
  });
}

static void addExtremes(OpcodeTable &table, StringRef name, bool wantsMaximum) {
  auto ofTwo = [=](In in) {
    return chooseExtreme(in.instruction, wantsMaximum, source(in, in.a),
                         source(in, in.b));
  };
  table.addPerElement(name + ".ftz?.NaN?.FLOAT|HALVES", "t = t t",
                      [=](In in) { return finish(in, ofTwo(in)); });
  table.addPerLane(name + ".ftz?.NaN?.abs?.f32", "t = t t t", [=](In in) {
    return finish(in, chooseExtreme(in.instruction, wantsMaximum, ofTwo(in),
                                    source(in, in.c)));
  });
  table.addPerElement(name + ".ftz?.NaN?.xorsign.abs.f16|bf16|f32|HALVES",
                      "t = t t", [=](In in) {
                        bool signsDiffer =
                            (in.a ^ in.b) & signBit(in.type.bits);
                        return finish(in, signsDiffer ? -ofTwo(in) : ofTwo(in));
                      });
}

/// `abs` and `neg` turn a NaN into an unspecified one.
static uint64_t finishSignChange(In in, double value) {
  if (!std::isnan(value))
    return finish(in, value);
  uint64_t infinity = encodeFloat(in.type, HUGE_VAL);
  return infinity | infinity >> 1 | in.thread.workgroup.undefined();
}

static void addSigns(OpcodeTable &table) {
  table.addPerElement("abs.ftz?.FLOAT|HALVES", "t = t", [](In in) {
    return finishSignChange(in, std::abs(source(in, in.a)));
  });
  table.addPerElement("neg.ftz?.FLOAT|HALVES", "t = t", [](In in) {
    return finishSignChange(in, -source(in, in.a));
  });
  // The sign comes from the first source, unlike in C.
  table.addPerLane("copysign.f32|f64", "t = t t", [](In in) {
    uint64_t sign = signBit(in.type.bits);
    return (in.a & sign) | (in.b & ~sign);
  });
}

static void addTests(OpcodeTable &table) {
  auto row = [&](StringRef name, bool (*holds)(double, bool isSubnormal)) {
    table.addPerLane("testp." + name + ".f32|f64", "p = t", [=](In in) {
      return holds(source(in, in.a), flushSubnormal(in.type, in.a) != in.a);
    });
  };
  row("finite", [](double x, bool) { return std::isfinite(x); });
  row("infinite", [](double x, bool) { return std::isinf(x); });
  row("number", [](double x, bool) { return !std::isnan(x); });
  row("notanumber", [](double x, bool) { return std::isnan(x); });
  row("subnormal", [](double, bool isSubnormal) { return isSubnormal; });
  // Zeros count as normal.
  row("normal", [](double x, bool isSubnormal) {
    return std::isfinite(x) && !isSubnormal;
  });
}

void addFloatOpcodes(OpcodeTable &table) {
  addArithmetic(table);
  addApproximations(table);
  addExtremes(table, "min", /*wantsMaximum=*/false);
  addExtremes(table, "max", /*wantsMaximum=*/true);
  addSigns(table);
  addTests(table);
}

} // namespace lanefuzz::ptx
