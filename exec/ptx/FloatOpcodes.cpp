// Float arithmetic, and conversions to and from floats.

#include "exec/ptx/Opcode.h"

#include "llvm/ADT/APSInt.h"

using namespace llvm;

namespace lanefuzz::ptx {

using In = const Inputs &;

APFloat readFloat(const Instruction &instruction, Type type, uint64_t bits) {
  APFloat value = toFloat(type.format(), bits);
  // Between two types, .ftz concerns only the one that is .f32.
  bool flushes =
      instruction.flushes &&
      (type.bits == 32 || instruction.type == instruction.sourceType);
  if (flushes && value.isDenormal())
    return APFloat::getZero(type.format(), value.isNegative());
  return value;
}

static APFloat source(In in, uint64_t bits) {
  return readFloat(in.instruction, in.instruction.sourceType, bits);
}

static uint64_t canonicalNan(Type type) { return signBit(type.bits) - 1; }

APFloat readMinMaxSource(const Instruction &instruction, uint64_t bits) {
  APFloat value = readFloat(instruction, instruction.type, bits);
  return instruction.hasAbs ? abs(value) : value;
}

uint64_t finishFloat(const Instruction &instruction, APFloat value) {
  Type type = instruction.type;
  if (instruction.saturates) {
    if (value.isNaN() || value.isNegative())
      return 0;
    value = minnum(value, APFloat::getOne(type.format()));
  }
  if (value.isNaN() && type.bits != 64)
    return canonicalNan(type);
  if (instruction.hasRelu && value.isNegative())
    return 0;
  return toBits(readFloat(instruction, type, toBits(value)));
}

static uint64_t finish(In in, const APFloat &value) {
  return finishFloat(in.instruction, value);
}

/// A source of the last type, as a value of the first. That is exact.
static APFloat widened(In in, uint64_t bits) {
  return convertFloat(source(in, bits), in.type.format(),
                      RoundingMode::NearestTiesToEven);
}

/// `abs` and `neg` turn a NaN into an unspecified one.
static uint64_t changeSign(In in, APFloat (*change)(APFloat)) {
  APFloat value = source(in, in.a);
  if (!value.isNaN())
    return toBits(change(value));
  return toBits(APFloat::getQNaN(in.type.format())) | in.thread.run.undefined();
}

using Operation = APFloat::opStatus (APFloat::*)(const APFloat &, RoundingMode);

static uint64_t multiplyAndAdd(In in) {
  APFloat value = source(in, in.a);
  value.fusedMultiplyAdd(source(in, in.b), source(in, in.c),
                         in.instruction.rounding);
  return finish(in, value);
}

static void addArithmetic(OpcodeTable &table) {
  auto row = [&](const Twine &pattern, Operation operation) {
    table.addPerLane(pattern, "t = t t", [=](In in) {
      APFloat value = source(in, in.a);
      (value.*operation)(source(in, in.b), in.instruction.rounding);
      return finish(in, value);
    });
  };
  StringRef rest = ".rn|rz|rm|rp?.ftz?.sat?.FLOAT|f16x2|bf16x2|f32x2";
  row("add" + rest, &APFloat::add);
  row("sub" + rest, &APFloat::subtract);
  row("mul" + rest, &APFloat::multiply);
  row("div.rn|rz|rm|rp.ftz?.f32|f64", &APFloat::divide);

  table.addPerLane("rcp.rn|rz|rm|rp.ftz?.f32|f64", "t = t", [](In in) {
    APFloat value = APFloat::getOne(in.type.format());
    value.divide(source(in, in.a), in.instruction.rounding);
    return finish(in, value);
  });
  table.addPerLane("fma|mad.rn|rz|rm|rp.ftz?.sat?.FLOAT|f16x2|bf16x2|f32x2",
                   "t = t t t", multiplyAndAdd);
  table.addPerLane("fma.rn.ftz?.relu.f16|bf16|f16x2|bf16x2", "t = t t t",
                   multiplyAndAdd);
}

/// The last source and the result are .f32, and the other sources narrower.
static void addMixedPrecision(OpcodeTable &table) {
  auto row = [&](StringRef name, Operation operation) {
    table.addPerLane(name + ".rn|rz|rm|rp?.sat?.f32.f16|bf16", "t = s t",
                     [=](In in) {
                       APFloat value = widened(in, in.a);
                       (value.*operation)(toFloat(in.type.format(), in.b),
                                          in.instruction.rounding);
                       return finish(in, value);
                     });
  };
  row("add", &APFloat::add);
  row("sub", &APFloat::subtract);
  table.addPerLane("fma.rn|rz|rm|rp.sat?.f32.f16|bf16", "t = s s t", [](In in) {
    APFloat value = widened(in, in.a);
    value.fusedMultiplyAdd(widened(in, in.b), toFloat(in.type.format(), in.c),
                           in.instruction.rounding);
    return finish(in, value);
  });
}

static void addExtremes(OpcodeTable &table, StringRef name,
                        APFloat (*choose)(const APFloat &, const APFloat &)) {
  auto ofTwo = [=](In in) {
    return choose(readMinMaxSource(in.instruction, in.a),
                  readMinMaxSource(in.instruction, in.b));
  };
  table.addPerLane(name + ".FLOAT|f16x2|bf16x2", "t = t t",
                   [=](In in) { return finish(in, ofTwo(in)); });
  table.addPerLane(name + ".abs?.f32", "t = t t t", [=](In in) {
    return finish(in,
                  choose(ofTwo(in), readMinMaxSource(in.instruction, in.c)));
  });
  table.addPerLane(
      name + ".xorsign.abs.f16|bf16|f32|f16x2|bf16x2", "t = t t", [=](In in) {
        APFloat magnitude = ofTwo(in);
        bool signsDiffer = (in.a ^ in.b) & signBit(in.type.bits);
        return finish(in, signsDiffer ? neg(magnitude) : magnitude);
      });
}

static void addSignsAndExtremes(OpcodeTable &table) {
  addExtremes(table, "min.ftz?", minimumnum);
  addExtremes(table, "max.ftz?", maximumnum);
  addExtremes(table, "min.ftz?.NaN", minimum);
  addExtremes(table, "max.ftz?.NaN", maximum);

  table.addPerLane("abs.ftz?.FLOAT|f16x2|bf16x2", "t = t",
                   [](In in) { return changeSign(in, llvm::abs); });
  table.addPerLane("neg.ftz?.FLOAT|f16x2|bf16x2", "t = t",
                   [](In in) { return changeSign(in, llvm::neg); });
  // The sign comes from the first source, unlike in C.
  table.addPerLane("copysign.f32|f64", "t = t t", [](In in) {
    uint64_t sign = signBit(in.type.bits);
    return (in.a & sign) | (in.b & ~sign);
  });
}

static uint64_t floatToFloat(In in) {
  return finish(in, convertFloat(source(in, in.a), in.type.format(),
                                 in.instruction.rounding));
}

/// Clamps to the range of the result, with .sat or without.
static uint64_t floatToInteger(In in) {
  APFloat value = source(in, in.a);
  if (value.isNaN()) {
    bool isWide = in.type.bits == 64 || in.instruction.sourceType.bits == 64;
    return isWide ? signBit(in.type.bits) : 0;
  }
  APSInt result(in.type.bits, /*isUnsigned=*/!in.type.isSigned());
  bool isExact;
  value.convertToInteger(result, in.instruction.rounding, &isExact);
  return result.getZExtValue();
}

static void addConversions(OpcodeTable &table) {
  table.addPerLane("cvt.rn|rz|rm|rp?.ftz?.sat?.FLOAT.FLOAT", "T = S",
                   floatToFloat);
  table.addPerLane("cvt.rni|rzi|rmi|rpi.ftz?.sat?.u8|s8|INT.FLOAT", "T = S",
                   floatToInteger);
  table.addPerLane("cvt.rni|rzi|rmi|rpi.ftz?.sat?.FLOAT.FLOAT", "t = t",
                   [](In in) {
                     APFloat value = readFloat(in.instruction, in.type, in.a);
                     value.roundToIntegral(in.instruction.rounding);
                     return finish(in, value);
                   });
  table.addPerLane(
      "cvt.rn|rz|rm|rp.ftz?.sat?.FLOAT.u8|s8|INT", "T = S", [](In in) {
        return finish(
            in, integerToFloat(in.a, in.instruction.sourceType.isSigned(),
                               in.type.format(), in.instruction.rounding));
      });
  table.addPerLane("cvt.rn|rz.relu.f16|bf16.f32", "t = s", floatToFloat);
  // The first source becomes the upper half.
  table.add("cvt.rn|rz.relu?.f16x2|bf16x2.f32", "t = s s",
            [](Thread &thread, const Instruction &op) {
              auto half = [&](const Operand &operand) {
                return floatToFloat(
                    {thread.read(operand), 0, 0, 0, op.type, op, thread});
              };
              thread.write(op.results[0],
                           half(op.sources[0]) << 16 | half(op.sources[1]));
            });
}

void addFloatOpcodes(OpcodeTable &table) {
  addArithmetic(table);
  addMixedPrecision(table);
  addSignsAndExtremes(table);
  addConversions(table);
}

} // namespace lanefuzz::ptx
