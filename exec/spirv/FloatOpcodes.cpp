// Float arithmetic, comparisons and conversions. Unless an execution mode
// says otherwise, results are rounded to nearest even and subnormals are kept.

#include "exec/spirv/Opcode.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::spvm {

using In = const Inputs &;

static constexpr RoundingMode nearest = RoundingMode::NearestTiesToEven;

static APFloat floatOf(In in, uint64_t source) {
  return in.real(source).toAPFloat();
}

/// Vulkan lets Fma be as inexact as a product followed by a sum.
static uint64_t multiplyAdd(In in) {
  Real apart = in.real(in.a) * in.real(in.b) + in.real(in.c);
  APFloat exact = floatOf(in, in.a);
  exact.fusedMultiplyAdd(floatOf(in, in.b), floatOf(in, in.c),
                         apart.format.rounding);
  Real fused = in.real(toBits(exact));
  bool isApart = fused.bits() != apart.bits() &&
                 in.group->workgroup.usesAlternative("fma-fused");
  return (isApart ? apart : fused).bits();
}

/// FMin and FMax may give either operand if one is a NaN.
static Real extreme(In in, Real first, Real second, bool isMaximum,
                    bool avoidsNan) {
  double a = first.toDouble(), b = second.toDouble();
  if (!std::isunordered(a, b))
    return (isMaximum ? a < b : b < a) ? second : first;
  return (avoidsNan ? std::isnan(a) : in.group->workgroup.undefined() & 1)
             ? second
             : first;
}

static MaybeBits clampFloat(In in, bool avoidsNan) {
  Real low = in.real(in.b), high = in.real(in.c);
  if (low.toDouble() > high.toDouble())
    return std::nullopt;
  Real raised = extreme(in, in.real(in.a), low, /*isMaximum=*/true, avoidsNan);
  return extreme(in, raised, high, /*isMaximum=*/false, avoidsNan).bits();
}

static uint64_t roundToIntegral(In in, RoundingMode rounding) {
  APFloat value = floatOf(in, in.a);
  value.roundToIntegral(rounding);
  return toBits(value);
}

/// The implementation chooses which way Round takes a half.
static uint64_t roundEitherWay(In in) {
  uint64_t even = roundToIntegral(in, nearest);
  uint64_t away = roundToIntegral(in, RoundingMode::NearestTiesToAway);
  return even != away && in.group->workgroup.usesAlternative("round-to-even")
             ? away
             : even;
}

static void addArithmetic(OpcodeTable &table) {
  auto binary = [&](Op opcode, StringRef signature, auto operation) {
    table.addPerLane(opcode, signature, [=](In in) {
      return operation(in.real(in.a), in.real(in.b)).bits();
    });
  };
  binary(Op::OpFAdd, "n=tt", std::plus());
  binary(Op::OpFSub, "n=tt", std::minus());
  binary(Op::OpFMul, "n=tt", std::multiplies());
  binary(Op::OpFDiv, "n=tt", std::divides());
  binary(Op::OpVectorTimesScalar, "n=ts", std::multiplies());
  table.addPerLane(GLSLstd450Fma, "n=ttt", multiplyAdd);

  table.addPerLane(Op::OpFNegate, "n=t",
                   [](In in) { return (-in.real(in.a)).bits(); });
  table.addPerLane(GLSLstd450FAbs, "n=t", [](In in) {
    return in.real(in.a).bits() & ~signBit(in.bits);
  });

  auto choose = [&](GLSLstd450 opcode, bool isMaximum, bool avoidsNan) {
    table.addPerLane(opcode, "n=tt", [=](In in) {
      return extreme(in, in.real(in.a), in.real(in.b), isMaximum, avoidsNan)
          .bits();
    });
  };
  choose(GLSLstd450FMin, /*isMaximum=*/false, /*avoidsNan=*/false);
  choose(GLSLstd450FMax, /*isMaximum=*/true, /*avoidsNan=*/false);
  choose(GLSLstd450NMin, /*isMaximum=*/false, /*avoidsNan=*/true);
  choose(GLSLstd450NMax, /*isMaximum=*/true, /*avoidsNan=*/true);
  table.addPerLane(GLSLstd450FClamp, "n=ttt",
                   [](In in) { return clampFloat(in, /*avoidsNan=*/false); });
  table.addPerLane(GLSLstd450NClamp, "n=ttt",
                   [](In in) { return clampFloat(in, /*avoidsNan=*/true); });

  auto round = [&](GLSLstd450 opcode, RoundingMode rounding) {
    table.addPerLane(opcode, "n=t",
                     [=](In in) { return roundToIntegral(in, rounding); });
  };
  round(GLSLstd450Floor, RoundingMode::TowardNegative);
  round(GLSLstd450Ceil, RoundingMode::TowardPositive);
  round(GLSLstd450Trunc, RoundingMode::TowardZero);
  round(GLSLstd450RoundEven, nearest);
  table.addPerLane(GLSLstd450Round, "n=t", roundEitherWay);
}

static void addComparisons(OpcodeTable &table) {
  auto row = [&](Op ordered, Op unordered, auto compare) {
    for (Op opcode : {ordered, unordered})
      table.addPerLane(opcode, "n=vv", [=](In in) {
        double a = in.real(in.a).toDouble(), b = in.real(in.b).toDouble();
        return std::isunordered(a, b) ? opcode == unordered : compare(a, b);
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

/// With the rounding that a decoration asks for.
static NumberFormat resultFormat(In in) {
  // In the order of spv::FPRoundingMode.
  static constexpr RoundingMode roundings[] = {
      nearest, RoundingMode::TowardZero, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative};
  NumberFormat format = in.group->formatOf(in.instruction.result);
  if (auto rounding = in.instruction.decorations->rounding)
    format.rounding = roundings[unsigned(*rounding) % std::size(roundings)];
  return format;
}

static uint64_t fromInteger(In in, bool isSigned) {
  NumberFormat format = resultFormat(in);
  return toBits(integerToFloat(isSigned ? in.signedA() : in.a, isSigned,
                               format.semantics(), format.rounding));
}

static void addConversions(OpcodeTable &table) {
  table.addPerLane(Op::OpConvertFToU, "n=v", [](In in) {
    return floatToInteger(in, /*isSigned=*/false);
  });
  table.addPerLane(Op::OpConvertFToS, "n=v",
                   [](In in) { return floatToInteger(in, /*isSigned=*/true); });
  table.addPerLane(Op::OpConvertUToF, "n=v",
                   [](In in) { return fromInteger(in, /*isSigned=*/false); });
  table.addPerLane(Op::OpConvertSToF, "n=v",
                   [](In in) { return fromInteger(in, /*isSigned=*/true); });
  table.addPerLane(Op::OpFConvert, "n=v", [](In in) {
    NumberFormat format = resultFormat(in);
    return Real(format,
                toBits(convertFloat(floatOf(in, in.a), format.semantics(),
                                    format.rounding)))
        .bits();
  });
  table.addPerLane(Op::OpQuantizeToF16, "n=t", [](In in) {
    Real value = in.real(in.a);
    Real half = Real::rounded({16, nearest, /*flushesSubnormals=*/true},
                              value.toDouble());
    return value.like(half.toDouble()).bits();
  });
}

void addFloatOpcodes(OpcodeTable &table) {
  addArithmetic(table);
  addComparisons(table);
  addConversions(table);
}

} // namespace lanefuzz::spvm
