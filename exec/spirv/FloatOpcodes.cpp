// Float arithmetic, comparisons and conversions. Results are rounded to nearest
// even, and subnormals are kept.

#include "exec/spirv/Opcode.h"

#include "llvm/ADT/APSInt.h"

using namespace llvm;

namespace lanefuzz::spvm {

using In = const Inputs &;

static constexpr RoundingMode nearest = RoundingMode::NearestTiesToEven;

static APFloat floatOf(In in, uint64_t source) {
  return toFloat(ieeeFormat(in.bits), source);
}

static const fltSemantics &resultFormat(In in) {
  return ieeeFormat(in.instruction.result.bits());
}

/// Vulkan lets Fma be as inexact as a product followed by a sum.
static uint64_t multiplyAdd(In in) {
  APFloat fused = floatOf(in, in.a);
  APFloat b = floatOf(in, in.b), c = floatOf(in, in.c);
  APFloat apart = fused * b + c;
  fused.fusedMultiplyAdd(b, c, nearest);
  bool isApart =
      !fused.bitwiseIsEqual(apart) && in.run.usesAlternative("fma-fused");
  return toBits(isApart ? apart : fused);
}

/// FMin and FMax may give either operand if one is a NaN.
static uint64_t extreme(In in, bool isMaximum, bool avoidsNan) {
  APFloat a = floatOf(in, in.a), b = floatOf(in, in.b);
  if (!a.isNaN() && !b.isNaN())
    return (isMaximum ? a < b : b < a) ? in.b : in.a;
  return (avoidsNan ? a.isNaN() : in.run.undefined() & 1) ? in.b : in.a;
}

static void addArithmetic(OpcodeTable &table) {
  auto binary = [&](Op opcode, StringRef signature, auto operation) {
    table.addPerLane(opcode, signature, [=](In in) {
      return toBits(operation(floatOf(in, in.a), floatOf(in, in.b)));
    });
  };
  binary(Op::OpFAdd, "n=tt", std::plus());
  binary(Op::OpFSub, "n=tt", std::minus());
  binary(Op::OpFMul, "n=tt", std::multiplies());
  binary(Op::OpFDiv, "n=tt", std::divides());
  binary(Op::OpVectorTimesScalar, "n=ts", std::multiplies());
  table.addPerLane(GLSLstd450Fma, "n=ttt", multiplyAdd);

  table.addPerLane(Op::OpFNegate, "n=t",
                   [](In in) { return in.a ^ signBit(in.bits); });
  table.addPerLane(GLSLstd450FAbs, "n=t",
                   [](In in) { return in.a & ~signBit(in.bits); });

  auto choose = [&](GLSLstd450 opcode, bool isMaximum, bool avoidsNan) {
    table.addPerLane(opcode, "n=tt",
                     [=](In in) { return extreme(in, isMaximum, avoidsNan); });
  };
  choose(GLSLstd450FMin, /*isMaximum=*/false, /*avoidsNan=*/false);
  choose(GLSLstd450FMax, /*isMaximum=*/true, /*avoidsNan=*/false);
  choose(GLSLstd450NMin, /*isMaximum=*/false, /*avoidsNan=*/true);
  choose(GLSLstd450NMax, /*isMaximum=*/true, /*avoidsNan=*/true);

  auto round = [&](GLSLstd450 opcode, RoundingMode rounding) {
    table.addPerLane(opcode, "n=t", [=](In in) {
      APFloat value = floatOf(in, in.a);
      value.roundToIntegral(rounding);
      return toBits(value);
    });
  };
  round(GLSLstd450Floor, RoundingMode::TowardNegative);
  round(GLSLstd450Ceil, RoundingMode::TowardPositive);
  round(GLSLstd450Trunc, RoundingMode::TowardZero);
  round(GLSLstd450RoundEven, nearest);
}

static void addComparisons(OpcodeTable &table) {
  auto row = [&](Op ordered, Op unordered, auto compare) {
    for (Op opcode : {ordered, unordered})
      table.addPerLane(opcode, "n=vv", [=](In in) {
        APFloat a = floatOf(in, in.a), b = floatOf(in, in.b);
        return a.isNaN() || b.isNaN() ? opcode == unordered : compare(a, b);
      });
  };
  row(Op::OpFOrdEqual, Op::OpFUnordEqual, std::equal_to());
  row(Op::OpFOrdNotEqual, Op::OpFUnordNotEqual, std::not_equal_to());
  row(Op::OpFOrdLessThan, Op::OpFUnordLessThan, std::less());
  row(Op::OpFOrdLessThanEqual, Op::OpFUnordLessThanEqual, std::less_equal());
  row(Op::OpFOrdGreaterThan, Op::OpFUnordGreaterThan, std::greater());
  row(Op::OpFOrdGreaterThanEqual, Op::OpFUnordGreaterThanEqual,
      std::greater_equal());
  table.addPerLane(Op::OpIsNan, "n=v",
                   [](In in) { return floatOf(in, in.a).isNaN(); });
  table.addPerLane(Op::OpIsInf, "n=v",
                   [](In in) { return floatOf(in, in.a).isInfinity(); });
}

static MaybeBits floatToInteger(In in, bool isSigned) {
  APSInt result(in.instruction.result.bits(), /*isUnsigned=*/!isSigned);
  bool isExact;
  if (floatOf(in, in.a).convertToInteger(result, RoundingMode::TowardZero,
                                         &isExact) == APFloat::opInvalidOp)
    return std::nullopt;
  return result.getZExtValue();
}

static void addConversions(OpcodeTable &table) {
  table.addPerLane(Op::OpConvertFToU, "n=v", [](In in) {
    return floatToInteger(in, /*isSigned=*/false);
  });
  table.addPerLane(Op::OpConvertFToS, "n=v",
                   [](In in) { return floatToInteger(in, /*isSigned=*/true); });
  table.addPerLane(Op::OpConvertUToF, "n=v", [](In in) {
    return toBits(
        integerToFloat(in.a, /*isSigned=*/false, resultFormat(in), nearest));
  });
  table.addPerLane(Op::OpConvertSToF, "n=v", [](In in) {
    return toBits(integerToFloat(in.signedA(), /*isSigned=*/true,
                                 resultFormat(in), nearest));
  });
  table.addPerLane(Op::OpFConvert, "n=v", [](In in) {
    return toBits(convertFloat(floatOf(in, in.a), resultFormat(in), nearest));
  });
}

void addFloatOpcodes(OpcodeTable &table) {
  addArithmetic(table);
  addComparisons(table);
  addConversions(table);
}

} // namespace lanefuzz::spvm
