// Integer and Boolean arithmetic, comparisons and bit fields.

#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

using In = const Inputs &;
using CheckedOperation = APInt (APInt::*)(const APInt &, bool &) const;

/// `result`, unless a decoration promises that it does not wrap and it does.
static MaybeBits unlessWraps(In in, uint64_t result, CheckedOperation asSigned,
                             CheckedOperation asUnsigned) {
  auto wraps = [&](CheckedOperation operation) {
    APInt a(in.bits, lowBits(in.a, in.bits)),
        b(in.bits, lowBits(in.b, in.bits));
    bool overflow;
    (void)(a.*operation)(b, overflow);
    return overflow;
  };
  const Decorations &decorations = *in.instruction.decorations;
  if ((decorations.noSignedWrap && wraps(asSigned)) ||
      (decorations.noUnsignedWrap && wraps(asUnsigned)))
    return std::nullopt;
  return result;
}

/// Vulkan leaves OpSRem and OpSMod undefined if an operand is negative, unless
/// the feature maintenance8 is enabled.
static MaybeBits signedRemainder(In in) {
  if (in.signedA() < 0 || in.signedB() <= 0)
    return std::nullopt;
  return in.a % in.b;
}

static void addArithmetic(OpcodeTable &table) {
  table.addFoldable(Op::OpIAdd, "n=tt", [](In in) {
    return unlessWraps(in, in.a + in.b, &APInt::sadd_ov, &APInt::uadd_ov);
  });
  table.addFoldable(Op::OpISub, "n=tt", [](In in) {
    return unlessWraps(in, in.a - in.b, &APInt::ssub_ov, &APInt::usub_ov);
  });
  table.addFoldable(Op::OpIMul, "n=tt", [](In in) {
    return unlessWraps(in, in.a * in.b, &APInt::smul_ov, &APInt::umul_ov);
  });
  table.addFoldable(Op::OpSNegate, "n=t", [](In in) {
    bool wraps = in.a == signBit(in.bits);
    return wraps && in.instruction.decorations->noSignedWrap ? MaybeBits()
                                                             : -in.a;
  });
  table.addFoldable(Op::OpUDiv, "n=tt", [](In in) {
    return in.b == 0 ? MaybeBits() : in.a / in.b;
  });
  table.addFoldable(Op::OpUMod, "n=tt", [](In in) {
    return in.b == 0 ? MaybeBits() : in.a % in.b;
  });
  table.addFoldable(Op::OpSDiv, "n=tt", [](In in) {
    return divideSigned(in.signedA(), in.signedB(), in.bits);
  });
  table.addFoldable(Op::OpSRem, "n=tt", signedRemainder);
  table.addFoldable(Op::OpSMod, "n=tt", signedRemainder);
  table.addFoldable(Op::OpUConvert, "n=v", [](In in) { return in.a; });
  table.addFoldable(Op::OpSConvert, "n=v", [](In in) { return in.signedA(); });
}

/// The instructions that give a struct of a lower and an upper half.
static void addExtended(OpcodeTable &table) {
  using Halves = std::pair<uint64_t, uint64_t>;
  auto row = [&](Op opcode, Halves (*compute)(uint64_t, uint64_t, unsigned)) {
    table.add(opcode, "2=hh", [=](Subgroup &group, const Instruction &op) {
      Value a = op.sources[0], b = op.sources[1], to{op.result.slot, a.type};
      for (unsigned part = 0; part < a.components(); ++part) {
        for (unsigned lane : group.lanes) {
          auto [low, high] = compute(group.read(a, lane, part),
                                     group.read(b, lane, part), a.bits());
          group.write(to, lane, part, low);
          group.write(to, lane, a.components() + part, high);
        }
      }
    });
  };
  row(Op::OpIAddCarry, [](uint64_t a, uint64_t b, unsigned bits) {
    return Halves(a + b, lowBits(a + b, bits) < a);
  });
  row(Op::OpISubBorrow,
      [](uint64_t a, uint64_t b, unsigned) { return Halves(a - b, a < b); });
  row(Op::OpUMulExtended, [](uint64_t a, uint64_t b, unsigned bits) {
    return Halves(a * b, multiplyHigh(a, b, bits, /*isSigned=*/false));
  });
  row(Op::OpSMulExtended, [](uint64_t a, uint64_t b, unsigned bits) {
    return Halves(a * b, multiplyHigh(a, b, bits, /*isSigned=*/true));
  });
}

/// Wide enough for any sum of products, with a sign.
static constexpr unsigned dotBits = 160;

static APInt widen(uint64_t value, unsigned bits, bool isSigned) {
  APInt narrow(bits, lowBits(value, bits));
  return isSigned ? narrow.sext(dotBits) : narrow.zext(dotBits);
}

/// A scalar source holds four components of 8 bits. The result is signed if the
/// first source is. With an accumulator only the last addition saturates.
static MaybeBits dotProduct(Subgroup &group, const Instruction &op,
                            unsigned lane, std::array<bool, 2> isSigned) {
  bool isPacked = op.sources[0].components() == 1;
  auto factor = [&](unsigned source, unsigned part) {
    Value value = op.sources[source];
    return isPacked
               ? widen(group.read(value, lane) >> 8 * part, 8, isSigned[source])
               : widen(group.read(value, lane, part), value.bits(),
                       isSigned[source]);
  };
  APInt sum(dotBits, 0);
  for (unsigned part = 0; part < (isPacked ? 4 : op.sources[0].components());
       ++part)
    sum += factor(0, part) * factor(1, part);
  unsigned bits = op.result.bits();
  if (op.sources.size() == 2)
    return sum.trunc(bits).getZExtValue();
  if (!(isSigned[0] ? sum.isSignedIntN(bits) : sum.isIntN(bits)))
    return std::nullopt;
  sum += widen(group.read(op.sources[2], lane), bits, isSigned[0]);
  return (isSigned[0] ? sum.truncSSat(bits) : sum.truncUSat(bits))
      .getZExtValue();
}

static void addDotProducts(OpcodeTable &table) {
  auto rows = [&](Op plain, Op accumulating, std::array<bool, 2> isSigned) {
    auto execute = [=](Subgroup &group, const Instruction &op) {
      if (op.sources[0].components() != op.sources[1].components())
        return group.reject(op);
      for (unsigned lane : group.lanes)
        group.write(op.result, lane, 0, dotProduct(group, op, lane, isSigned));
    };
    table.add(plain, "s=nn?i", execute);
    table.add(accumulating, "s=nnt?i", execute);
  };
  rows(Op::OpSDot, Op::OpSDotAccSat, {true, true});
  rows(Op::OpUDot, Op::OpUDotAccSat, {false, false});
  rows(Op::OpSUDot, Op::OpSUDotAccSat, {true, false});
}

static bool fieldFits(uint64_t offset, uint64_t count, unsigned bits) {
  return offset <= bits && count <= bits - offset;
}

static MaybeBits extractField(In in, bool isSigned) {
  if (!fieldFits(in.b, in.c, in.bits))
    return std::nullopt;
  if (in.c == 0)
    return 0;
  return isSigned ? SignExtend64(in.a >> in.b, in.c)
                  : lowBits(in.a >> in.b, in.c);
}

static MaybeBits insertField(In in) {
  if (!fieldFits(in.c, in.d, in.bits))
    return std::nullopt;
  if (in.d == 0)
    return in.a;
  uint64_t field = maskTrailingOnes<uint64_t>(in.d) << in.c;
  return (in.a & ~field) | (in.b << in.c & field);
}

static void addBitwise(OpcodeTable &table) {
  for (Op opcode : {Op::OpBitwiseAnd, Op::OpLogicalAnd})
    table.addFoldable(opcode, "n=tt", [](In in) { return in.a & in.b; });
  for (Op opcode : {Op::OpBitwiseOr, Op::OpLogicalOr})
    table.addFoldable(opcode, "n=tt", [](In in) { return in.a | in.b; });
  for (Op opcode : {Op::OpNot, Op::OpLogicalNot})
    table.addFoldable(opcode, "n=t", [](In in) { return ~in.a; });
  table.addFoldable(Op::OpBitwiseXor, "n=tt",
                    [](In in) { return in.a ^ in.b; });

  table.addFoldable(Op::OpShiftLeftLogical, "n=tv", [](In in) {
    return in.b < in.bits
               ? unlessWraps(in, in.a << in.b, &APInt::sshl_ov, &APInt::ushl_ov)
               : std::nullopt;
  });
  table.addFoldable(Op::OpShiftRightLogical, "n=tv", [](In in) {
    return in.b < in.bits ? in.a >> in.b : MaybeBits();
  });
  table.addFoldable(Op::OpShiftRightArithmetic, "n=tv", [](In in) {
    return in.b < in.bits ? in.signedA() >> in.b : MaybeBits();
  });

  table.addFoldable(Op::OpBitCount, "n=v",
                    [](In in) { return std::popcount(in.a); });
  table.addFoldable(Op::OpBitReverse, "n=t",
                    [](In in) { return reverseLowBits(in.a, in.bits); });
  table.addFoldable(Op::OpBitFieldUExtract, "n=tss",
                    [](In in) { return extractField(in, /*isSigned=*/false); });
  table.addFoldable(Op::OpBitFieldSExtract, "n=tss",
                    [](In in) { return extractField(in, /*isSigned=*/true); });
  table.addFoldable(Op::OpBitFieldInsert, "n=ttss", insertField);
}

static void addComparisons(OpcodeTable &table) {
  for (Op opcode : {Op::OpIEqual, Op::OpLogicalEqual})
    table.addFoldable(opcode, "n=vv", [](In in) { return in.a == in.b; });
  for (Op opcode : {Op::OpINotEqual, Op::OpLogicalNotEqual})
    table.addFoldable(opcode, "n=vv", [](In in) { return in.a != in.b; });

  auto row = [&](Op asUnsigned, Op asSigned, auto compare) {
    table.addFoldable(asUnsigned, "n=vv",
                      [=](In in) { return compare(in.a, in.b); });
    table.addFoldable(asSigned, "n=vv", [=](In in) {
      return compare(in.signedA(), in.signedB());
    });
  };
  row(Op::OpULessThan, Op::OpSLessThan, std::less());
  row(Op::OpULessThanEqual, Op::OpSLessThanEqual, std::less_equal());
  row(Op::OpUGreaterThan, Op::OpSGreaterThan, std::greater());
  row(Op::OpUGreaterThanEqual, Op::OpSGreaterThanEqual, std::greater_equal());
}

/// -1 if no bit is set.
static int highestBit(uint64_t value) { return 63 - std::countl_zero(value); }

template <typename Integer>
static MaybeBits clampOrdered(Integer value, Integer low, Integer high) {
  return low <= high ? std::clamp(value, low, high) : MaybeBits();
}

static void addGlsl(OpcodeTable &table) {
  table.addFoldable(GLSLstd450SAbs, "n=t",
                    [](In in) { return in.signedA() < 0 ? -in.a : in.a; });
  table.addFoldable(GLSLstd450SSign, "n=t", [](In in) {
    return std::clamp<int64_t>(in.signedA(), -1, 1);
  });
  table.addFoldable(GLSLstd450UMin, "n=tt",
                    [](In in) { return std::min(in.a, in.b); });
  table.addFoldable(GLSLstd450UMax, "n=tt",
                    [](In in) { return std::max(in.a, in.b); });
  table.addFoldable(GLSLstd450SMin, "n=tt",
                    [](In in) { return std::min(in.signedA(), in.signedB()); });
  table.addFoldable(GLSLstd450SMax, "n=tt",
                    [](In in) { return std::max(in.signedA(), in.signedB()); });
  table.addFoldable(GLSLstd450UClamp, "n=ttt",
                    [](In in) { return clampOrdered(in.a, in.b, in.c); });
  table.addFoldable(GLSLstd450SClamp, "n=ttt", [](In in) {
    return clampOrdered(in.signedA(), in.signedB(), in.signedC());
  });
  table.addFoldable(GLSLstd450FindILsb, "n=v",
                    [](In in) { return highestBit(in.a & -in.a); });
  table.addFoldable(GLSLstd450FindUMsb, "n=v",
                    [](In in) { return highestBit(in.a); });
  table.addFoldable(GLSLstd450FindSMsb, "n=v", [](In in) {
    return highestBit(in.signedA() < 0 ? ~in.signedA() : in.a);
  });
}

void addIntegerOpcodes(OpcodeTable &table) {
  addArithmetic(table);
  addExtended(table);
  addDotProducts(table);
  addBitwise(table);
  addComparisons(table);
  addGlsl(table);
}

} // namespace lanefuzz::spvm
