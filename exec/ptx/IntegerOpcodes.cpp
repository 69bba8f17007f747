// Integer arithmetic, carry chains and dot products.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

static bool isLess(In in) {
  return in.type.isSigned() ? int64_t(in.a) < int64_t(in.b) : in.a < in.b;
}

static uint64_t productHigh(In in) {
  if (in.type.bits < 64)
    return in.type.extend(in.a * in.b >> in.type.bits);
  return multiplyHigh(in.a, in.b, in.type.bits, in.type.isSigned());
}

static MaybeBits divide(In in) {
  if (in.type.isSigned())
    return divideSigned(in.a, in.b, in.type.bits);
  return in.b == 0 ? MaybeBits() : in.a / in.b;
}

/// Takes the sign of the dividend, which is what nvcc relies on for C's `%`.
static MaybeBits modulo(In in) {
  if (in.b == 0)
    return std::nullopt;
  if (!in.type.isSigned())
    return in.a % in.b;
  return int64_t(in.b) == -1 ? 0 : int64_t(in.a) % int64_t(in.b);
}

static uint64_t addWithCarry(In in, uint64_t a, uint64_t b, bool carry) {
  unsigned bits = in.type.bits;
  uint64_t sum = lowBits(a + b + carry, bits);
  if (in.instruction.setsCarry)
    in.thread.carry = carry ? sum <= lowBits(a, bits) : sum < lowBits(a, bits);
  return sum;
}

static uint64_t subtractWithBorrow(In in, bool borrow) {
  uint64_t a = lowBits(in.a, in.type.bits), b = lowBits(in.b, in.type.bits);
  if (in.instruction.setsCarry)
    in.thread.carry = borrow ? a <= b : a < b;
  return a - b - borrow;
}

static void addCarryChains(OpcodeTable &table) {
  auto row = [&](StringRef name, StringRef signature, auto compute) {
    table.addPerLane(name + ".u32|s32|u64|s64", signature, compute);
  };
  row("add.cc", "t = t t",
      [](In in) { return addWithCarry(in, in.a, in.b, false); });
  row("addc.cc?", "t = t t",
      [](In in) { return addWithCarry(in, in.a, in.b, in.thread.carry); });
  row("sub.cc", "t = t t", [](In in) { return subtractWithBorrow(in, false); });
  row("subc.cc?", "t = t t",
      [](In in) { return subtractWithBorrow(in, in.thread.carry); });
  row("mad.lo.cc", "t = t t t",
      [](In in) { return addWithCarry(in, in.a * in.b, in.c, false); });
  row("mad.hi.cc", "t = t t t",
      [](In in) { return addWithCarry(in, productHigh(in), in.c, false); });
  row("madc.lo.cc?", "t = t t t", [](In in) {
    return addWithCarry(in, in.a * in.b, in.c, in.thread.carry);
  });
  row("madc.hi.cc?", "t = t t t", [](In in) {
    return addWithCarry(in, productHigh(in), in.c, in.thread.carry);
  });
}

/// The 32 bits from `shift` on of the product of two 24-bit integers.
static uint64_t product24(In in, unsigned shift) {
  Type factor{in.type.kind, 24};
  return in.type.extend(factor.extend(in.a) * factor.extend(in.b) >> shift);
}

/// Multiplies the parts of a, of `bits` each, by the lowest bytes of `b`.
static uint64_t dotProduct(In in, uint8_t bits, uint64_t b) {
  Type part{in.type.kind, bits}, byte{in.instruction.sourceType.kind, 8};
  uint64_t sum = in.c;
  for (unsigned shift = 0; shift < 32; shift += bits, b >>= 8)
    sum += part.extend(in.a >> shift) * byte.extend(b);
  return sum;
}

static void addShortProducts(OpcodeTable &table) {
  table.addPerLane("mul24.lo.u32|s32", "t = t t",
                   [](In in) { return product24(in, 0); });
  table.addPerLane("mul24.hi.u32|s32", "t = t t",
                   [](In in) { return product24(in, 16); });
  table.addPerLane("mad24.lo.u32|s32", "t = t t t",
                   [](In in) { return product24(in, 0) + in.c; });
  table.addPerLane("mad24.hi.sat?.u32|s32", "t = t t t", [](In in) {
    uint64_t sum = product24(in, 16) + in.c;
    return in.instruction.saturates ? in.type.saturate(sum) : sum;
  });
  table.addPerLane("dp4a.u32|s32.u32|s32", "u = u u u",
                   [](In in) { return dotProduct(in, 8, in.b); });
  table.addPerLane("dp2a.lo.u32|s32.u32|s32", "u = u u u",
                   [](In in) { return dotProduct(in, 16, in.b); });
  table.addPerLane("dp2a.hi.u32|s32.u32|s32", "u = u u u",
                   [](In in) { return dotProduct(in, 16, in.b >> 16); });
}

void addIntegerOpcodes(OpcodeTable &table) {
  table.addPerElement("add.INT|u16x2|s16x2", "t = t t",
                      [](In in) { return in.a + in.b; });
  table.addPerLane("sub.INT", "t = t t", [](In in) { return in.a - in.b; });
  table.addPerLane("add.sat.s32", "t = t t",
                   [](In in) { return in.type.saturate(in.a + in.b); });
  table.addPerLane("sub.sat.s32", "t = t t",
                   [](In in) { return in.type.saturate(in.a - in.b); });
  table.addPerLane("neg.s16|s32|s64", "t = t", [](In in) { return -in.a; });
  table.addPerLane("abs.s16|s32|s64", "t = t",
                   [](In in) { return int64_t(in.a) < 0 ? -in.a : in.a; });

  table.addPerLane("mul.lo.INT", "t = t t", [](In in) { return in.a * in.b; });
  table.addPerLane("mul.hi.INT", "t = t t", productHigh);
  table.addPerLane("mul.wide.u16|s16|u32|s32", "w = t t",
                   [](In in) { return in.a * in.b; });
  table.addPerLane("mad.lo.INT", "t = t t t",
                   [](In in) { return in.a * in.b + in.c; });
  table.addPerLane("mad.hi.INT", "t = t t t",
                   [](In in) { return productHigh(in) + in.c; });
  table.addPerLane("mad.wide.u16|s16|u32|s32", "w = t t w",
                   [](In in) { return in.a * in.b + in.c; });
  table.addPerLane("div.INT", "t = t t", divide);
  table.addPerLane("rem.INT", "t = t t", modulo);

  table.addPerElement("min.INT|u16x2|s16x2", "t = t t",
                      [](In in) { return isLess(in) ? in.a : in.b; });
  table.addPerElement("max.INT|u16x2|s16x2", "t = t t",
                      [](In in) { return isLess(in) ? in.b : in.a; });
  table.addPerElement("min.relu.s32|s16x2", "t = t t", [](In in) {
    return std::max<int64_t>(std::min<int64_t>(in.a, in.b), 0);
  });
  table.addPerElement("max.relu.s32|s16x2", "t = t t", [](In in) {
    return std::max<int64_t>(std::max<int64_t>(in.a, in.b), 0);
  });
  table.addPerLane("sad.INT", "t = t t t", [](In in) {
    return in.c + (isLess(in) ? in.b - in.a : in.a - in.b);
  });

  table.addPerLane("mad.hi.sat.s32", "t = t t t", [](In in) {
    return in.type.saturate(productHigh(in) + in.c);
  });
  addShortProducts(table);
  addCarryChains(table);
}

} // namespace lanefuzz::ptx
