// The elementary functions of GLSL.std.450, and those that take floats apart or
// pack them. A function is worked out with doubles and rounded once. Outside
// its domain it gives what C's does.

#include "exec/spirv/Opcode.h"
#include "exec/spirv/Pointers.h"

#include <cmath>
#include <numbers>

using namespace llvm;

namespace lanefuzz::spvm {

using In = const Inputs &;

static void addFunctions(OpcodeTable &table) {
  auto unary = [&](GLSLstd450 opcode, double (*function)(double)) {
    table.addPerLane(opcode, "n=t", [=](In in) {
      Real x = in.real(in.a);
      return x.like(function(x.toDouble())).bits();
    });
  };
  unary(GLSLstd450Radians, [](double x) { return x * std::numbers::pi / 180; });
  unary(GLSLstd450Degrees, [](double x) { return x * 180 / std::numbers::pi; });
  unary(GLSLstd450Sin, std::sin);
  unary(GLSLstd450Cos, std::cos);
  unary(GLSLstd450Tan, std::tan);
  unary(GLSLstd450Asin, std::asin);
  unary(GLSLstd450Acos, std::acos);
  unary(GLSLstd450Atan, std::atan);
  unary(GLSLstd450Sinh, std::sinh);
  unary(GLSLstd450Cosh, std::cosh);
  unary(GLSLstd450Tanh, std::tanh);
  unary(GLSLstd450Asinh, std::asinh);
  unary(GLSLstd450Acosh, std::acosh);
  unary(GLSLstd450Atanh, std::atanh);
  unary(GLSLstd450Exp, std::exp);
  unary(GLSLstd450Log, std::log);
  unary(GLSLstd450Exp2, std::exp2);
  unary(GLSLstd450Log2, std::log2);
  unary(GLSLstd450Sqrt, std::sqrt);
  unary(GLSLstd450InverseSqrt, [](double x) { return 1 / std::sqrt(x); });
  unary(GLSLstd450Fract, [](double x) { return x - std::floor(x); });
  unary(GLSLstd450FSign, [](double x) { return x > 0 ? 1 : x < 0 ? -1 : x; });

  auto binary = [&](OpcodeKey opcode, double (*function)(double, double)) {
    table.addPerLane(opcode, "n=tt", [=](In in) {
      Real x = in.real(in.a);
      return x.like(function(x.toDouble(), in.real(in.b).toDouble())).bits();
    });
  };
  binary(GLSLstd450Atan2, std::atan2);
  binary(GLSLstd450Pow, std::pow);
  binary(GLSLstd450Step,
         [](double edge, double x) { return x < edge ? 0.0 : 1.0; });
  binary(Op::OpFRem, std::fmod);
  // Its result has the sign of the divisor.
  binary(Op::OpFMod, [](double x, double y) {
    double rest = std::fmod(x, y);
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
  });

  table.addPerLane(GLSLstd450FMix, "n=ttt", [](In in) {
    Real weight = in.real(in.c);
    return (in.real(in.a) * (weight.like(1) - weight) + in.real(in.b) * weight)
        .bits();
  });
  table.addPerLane(GLSLstd450SmoothStep, "n=ttt", [](In in) {
    Real low = in.real(in.a);
    Real position = (in.real(in.c) - low) / (in.real(in.b) - low);
    double t = std::clamp(position.toDouble(), 0.0, 1.0);
    return low.like(t * t * (3 - 2 * t)).bits();
  });
  table.addPerLane(GLSLstd450Ldexp, "n=tv", [](In in) {
    Real x = in.real(in.a);
    int64_t exponent = SignExtend64(in.b, in.instruction.sources[1].bits());
    return x
        .like(std::ldexp(x.toDouble(),
                         std::clamp<int64_t>(exponent, -9999, 9999)))
        .bits();
  });
}

/// The two parts of a float, as bits.
using Split = std::pair<MaybeBits, MaybeBits> (*)(Real);

static void splitInto(Subgroup &group, const Instruction &op, Split split,
                      Value first, Value second) {
  Value source = op.sources[0];
  for (Value part : {first, second})
    if (!part.type->isNumeric() || part.components() != source.components())
      return group.reject(op);
  for (unsigned part = 0; part < source.components(); ++part) {
    for (unsigned lane : group.lanes) {
      auto [left, right] = split(group.readReal(source, lane, part));
      group.write(first, lane, part, left);
      group.write(second, lane, part, right);
    }
  }
}

static void addSplits(OpcodeTable &table) {
  // One form stores the second part through a pointer, and one gives a struct.
  auto rows = [&](GLSLstd450 storing, GLSLstd450 returning, Split split) {
    table.add(storing, "n=tq", [=](Subgroup &group, const Instruction &op) {
      splitInto(group, op, split, op.result, op.storage);
      storeThrough(group, op, op.sources[1], op.storage);
    });
    table.add(returning, "a=n", [=](Subgroup &group, const Instruction &op) {
      const auto &members = op.result.type->members;
      if (members.size() != 2)
        return group.reject(op);
      splitInto(group, op, split, {op.result.slot, members[0].type},
                {op.result.slot + members[1].firstComponent, members[1].type});
    });
  };
  using Parts = std::pair<MaybeBits, MaybeBits>;
  rows(GLSLstd450Modf, GLSLstd450ModfStruct, [](Real x) {
    double whole, fraction = std::modf(x.toDouble(), &whole);
    return Parts(x.like(fraction).bits(), x.like(whole).bits());
  });
  rows(GLSLstd450Frexp, GLSLstd450FrexpStruct, [](Real x) {
    if (!std::isfinite(x.toDouble()))
      return Parts();
    int exponent;
    double significand = std::frexp(x.toDouble(), &exponent);
    return Parts(x.like(significand).bits(), exponent);
  });
}

/// The two instructions that pack a vector into the fields of a scalar, and
/// unpack it. The first component has the lowest bits.
static void
addPacking(OpcodeTable &table, GLSLstd450 packs, GLSLstd450 unpacks,
           unsigned count, unsigned width, uint64_t (*toField)(Real, unsigned),
           uint64_t (*fromField)(uint64_t, unsigned, NumberFormat)) {
  table.add(packs, "s=n", [=](Subgroup &group, const Instruction &op) {
    if (op.sources[0].components() != count)
      return group.reject(op);
    for (unsigned lane : group.lanes) {
      uint64_t packed = 0;
      for (unsigned part = 0; part < count; ++part) {
        Real value = group.readReal(op.sources[0], lane, part);
        packed |= lowBits(toField(value, width), width) << part * width;
      }
      group.write(op.result, lane, 0, packed);
    }
  });
  table.add(unpacks, "n=s", [=](Subgroup &group, const Instruction &op) {
    if (op.result.components() != count)
      return group.reject(op);
    for (unsigned lane : group.lanes) {
      for (unsigned part = 0; part < count; ++part) {
        uint64_t field =
            lowBits(group.read(op.sources[0], lane) >> part * width, width);
        group.write(op.result, lane, part,
                    fromField(field, width, group.formatOf(op.result)));
      }
    }
  });
}

template <bool IsSigned>
static uint64_t toNormalized(Real value, unsigned width) {
  double clamped = std::fmin(std::fmax(value.toDouble(), IsSigned ? -1 : 0), 1);
  Real scaled =
      value.like(clamped) * value.like(double(maxUIntN(width - IsSigned)));
  return std::lrint(scaled.toDouble());
}

template <bool IsSigned>
static uint64_t fromNormalized(uint64_t field, unsigned width,
                               NumberFormat format) {
  double value = IsSigned ? double(SignExtend64(field, width)) : double(field);
  return Real::rounded(
             format, std::max(value / double(maxUIntN(width - IsSigned)), -1.0))
      .bits();
}

static void addPackings(OpcodeTable &table) {
  addPacking(table, GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 4, 8,
             toNormalized<true>, fromNormalized<true>);
  addPacking(table, GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 4, 8,
             toNormalized<false>, fromNormalized<false>);
  addPacking(table, GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 2, 16,
             toNormalized<true>, fromNormalized<true>);
  addPacking(table, GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 2, 16,
             toNormalized<false>, fromNormalized<false>);
  addPacking(
      table, GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, 2, 16,
      [](Real value, unsigned width) {
        return Real::rounded({width}, value.toDouble()).bits();
      },
      [](uint64_t field, unsigned width, NumberFormat format) {
        return Real::rounded(format, Real({width}, field).toDouble()).bits();
      });
  table.add(GLSLstd450PackDouble2x32, "s=n", bitcast);
  table.add(GLSLstd450UnpackDouble2x32, "n=s", bitcast);
}

void addMathOpcodes(OpcodeTable &table) {
  addFunctions(table);
  addSplits(table);
  addPackings(table);
}

} // namespace lanefuzz::spvm
