// All forms of `cvt`.

#include "exec/ptx/Floats.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

static double source(In in) {
  return readFloat(in.instruction, in.instruction.sourceType, in.a);
}

static double roundToIntegral(In in) {
  switch (in.instruction.rounding) {
  case RoundingMode::TowardZero:
    return std::trunc(source(in));
  case RoundingMode::TowardNegative:
    return std::floor(source(in));
  case RoundingMode::TowardPositive:
    return std::ceil(source(in));
  default:
    return std::nearbyint(source(in));
  }
}

/// Clamps to the range of the result, with .sat or without.
static uint64_t floatToInteger(In in) {
  double value = roundToIntegral(in);
  if (std::isnan(value)) {
    bool isWide = in.type.bits == 64 || in.instruction.sourceType.bits == 64;
    return isWide ? signBit(in.type.bits) : 0;
  }
  if (value < 0)
    return in.type.saturate(int64_t(std::max(value, -0x1p63)));
  return in.type.saturate(value < 0x1p64 ? uint64_t(value) : UINT64_MAX,
                          /*valueIsSigned=*/false);
}

static uint64_t integerToFloat(In in) {
  const Instruction &op = in.instruction;
  bool isSigned = op.sourceType.isSigned();
  if (isSigned ? isInt<53>(in.a) : isUInt<53>(in.a))
    return finishFloat(op, double(int64_t(in.a)));
  const fltSemantics &format = in.type.kind == Type::BFloat
                                   ? APFloat::BFloat()
                                   : ieeeFormat(in.type.bits);
  return finishFloat(op,
                     common::integerToFloat(in.a, isSigned, format, op.rounding)
                         .convertToDouble());
}

static uint64_t convertElement(const Instruction &op, uint64_t bits) {
  return finishFloat(op, readFloat(op, op.sourceType, bits));
}

static uint64_t convertPair(In in, uint64_t upper, uint64_t lower) {
  return convertElement(in.instruction, upper) << in.type.bits |
         convertElement(in.instruction, lower);
}

static void addFloatConversions(OpcodeTable &table) {
  auto ofOne = [](In in) { return convertElement(in.instruction, in.a); };
  table.addPerLane("cvt.ROUND?.ftz?.sat?.FLOAT.FLOAT", "T = S", ofOne);
  table.addPerLane("cvt.rn|rz.relu?.satfinite?.f16|bf16.f32", "t = s", ofOne);
  table.addPerLane("cvt.rn|rz|rna.relu?.satfinite?.tf32.f32", "t = s", ofOne);
  table.addPerLane(
      "cvt.rni|rzi|rmi|rpi.ftz?.sat?.FLOAT.FLOAT", "t = t",
      [](In in) { return finishFloat(in.instruction, roundToIntegral(in)); });

  // The first source becomes the upper half.
  auto ofTwo = [](In in) { return convertPair(in, in.a, in.b); };
  auto ofPacked = [](In in) {
    return convertPair(in, in.a >> in.instruction.sourceType.bits, in.a);
  };
  StringRef narrow = "e4m3x2|e5m2x2|e2m3x2|e3m2x2|e2m1x2";
  table.addPerLane("cvt.rn|rz.relu?.satfinite?.HALVES.f32", "t = s s", ofTwo);
  table.addPerLane("cvt.rn.satfinite.relu?." + narrow + ".f32", "T = s s",
                   ofTwo);
  table.addPerLane("cvt.rn.satfinite.relu?." + narrow + ".HALVES", "T = s",
                   ofPacked);
  table.addPerLane("cvt.rn.relu?.f16x2." + narrow, "t = S", ofPacked);
  table.addPerLane("cvt.rz|rp.satfinite?.ue8m0x2.f32", "t = s s", ofTwo);
  table.addPerLane("cvt.rz|rp.satfinite?.ue8m0x2.bf16x2", "t = s", ofPacked);
  table.addPerLane("cvt.rn.bf16x2.ue8m0x2", "t = s", ofPacked);
}

/// Shifts the last source up, and puts the first two below it.
static uint64_t packSaturated(In in) {
  uint64_t result = in.c;
  for (uint64_t value : {in.a, in.b})
    result = result << in.type.bits |
             lowBits(in.type.saturate(int32_t(value)), in.type.bits);
  return result;
}

void addConvertOpcodes(OpcodeTable &table) {
  table.addPerLane("cvt.u8|s8|INT.u8|s8|INT", "T = S",
                   [](In in) { return in.a; });
  table.addPerLane("cvt.sat.u8|s8|INT.u8|s8|INT", "T = S", [](In in) {
    return in.type.saturate(in.a, in.instruction.sourceType.isSigned());
  });
  table.addPerLane("cvt.pack.sat.u16|s16.s32", "u = u u", packSaturated);
  table.addPerLane("cvt.pack.sat.u2|s2|u4|s4|u8|s8.s32.b32", "u = u u u",
                   packSaturated);
  table.addPerLane("cvt.rni|rzi|rmi|rpi.ftz?.sat?.u8|s8|INT.FLOAT", "T = S",
                   floatToInteger);
  table.addPerLane("cvt.ROUND.ftz?.sat?.FLOAT.u8|s8|INT", "T = S",
                   [](In in) { return integerToFloat(in); });
  addFloatConversions(table);
}

} // namespace lanefuzz::ptx
