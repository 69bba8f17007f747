// Moves, logic, shifts and bit fields.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// Packs, unpacks, or moves more than 64 bits.
static void moveBytes(Thread &thread, const Instruction &op) {
  OperandBytes bytes{};
  thread.readBytes(op.sources, bytes);
  thread.writeBytes(op.results, bytes);
}

static uint64_t lookUpTruthTable(In in) {
  uint64_t result = 0;
  for (unsigned entry = 0; entry < 8; ++entry)
    if (in.d >> entry & 1)
      result |= (entry & 4 ? in.a : ~in.a) & (entry & 2 ? in.b : ~in.b) &
                (entry & 1 ? in.c : ~in.c);
  return result;
}

static void lookUpWithPredicate(Thread &thread, const Instruction &op) {
  auto source = [&](unsigned index) { return thread.read(op.sources[index]); };
  uint32_t result = lookUpTruthTable(
      {source(0), source(1), source(2), source(3), op.type, op, thread});
  thread.write(op.results[1], op.logic == Logic::And ? result && source(4)
                                                     : result || source(4));
  thread.write(op.results[0], result);
}

/// An amount beyond the width counts as the width.
static uint64_t shiftRight(In in) {
  if (in.type.isSigned())
    return int64_t(in.a) >> std::min<uint64_t>(in.b, 63);
  return in.b < 64 ? in.a >> in.b : 0;
}

static uint64_t extractField(In in) {
  unsigned bits = in.type.bits, start = in.b & 0xff, length = in.c & 0xff;
  if (length == 0)
    return 0;
  unsigned last = std::min(start + length, bits) - 1;
  // Of a field that starts past the end, only the sign is left.
  if (start > last)
    return in.type.isSigned() ? int64_t(in.a) >> 63 : 0;
  return Type{in.type.kind, uint8_t(last - start + 1)}.extend(in.a >> start);
}

static uint64_t insertField(In in) {
  unsigned start = in.c & 0xff, length = in.d & 0xff;
  if (start >= in.type.bits)
    return in.b;
  uint64_t field = maskTrailingOnes<uint64_t>(std::min(length, 64u)) << start;
  return (in.b & ~field) | (in.a << start & field);
}

/// The position of the highest bit that differs from the sign, or -1.
static int findHighestBit(In in) {
  bool isNegative = in.type.isSigned() && int64_t(in.a) < 0;
  return 63 - std::countl_zero(isNegative ? ~in.a : in.a);
}

/// The position of the c-th set bit of a from bit b on, downward if c is
/// negative, or -1.
static MaybeBits findNthSetBit(In in) {
  if (in.b >= 32)
    return std::nullopt;
  int64_t left = int32_t(in.c), step = left < 0 ? -1 : 1;
  if (left == 0)
    return in.a >> in.b & 1 ? in.b : UINT32_MAX;
  for (uint64_t position = in.b; position < 32; position += step) {
    left -= in.a >> position & 1 ? step : 0;
    if (left == 0)
      return position;
  }
  return UINT32_MAX;
}

/// Each nibble of `selectors` picks a byte of b and a, or that byte's sign.
static uint64_t permuteBytes(In in, unsigned selectors) {
  uint64_t bytes = in.b << 32 | in.a, result = 0;
  for (unsigned index = 0; index < 4; ++index, selectors >>= 4) {
    uint8_t byte = bytes >> 8 * (selectors & 7);
    if (selectors & 8)
      byte = byte & 0x80 ? 0xff : 0;
    result |= uint64_t(byte) << 8 * index;
  }
  return result;
}

static void addPermutes(OpcodeTable &table) {
  table.addPerLane("prmt.b32", "t = t t t",
                   [](In in) { return permuteBytes(in, in.c); });
  auto mode = [&](StringRef name, std::array<unsigned, 4> selectors) {
    table.addPerLane("prmt.b32." + name, "t = t t t", [=](In in) {
      return permuteBytes(in, selectors[in.c & 3]);
    });
  };
  mode("f4e", {0x3210, 0x4321, 0x5432, 0x6543});
  mode("b4e", {0x5670, 0x6701, 0x7012, 0x0123});
  mode("rc8", {0x0000, 0x1111, 0x2222, 0x3333});
  mode("ecl", {0x3210, 0x3211, 0x3222, 0x3333});
  mode("ecr", {0x0000, 0x1110, 0x2210, 0x3210});
  mode("rc16", {0x1010, 0x3232, 0x1010, 0x3232});
}

/// The instructions whose amount either wraps at 32 or is clamped to it.
static void addWrappingAndClamping(OpcodeTable &table, StringRef mode,
                                   unsigned (*limit)(uint64_t)) {
  table.addPerLane("shf.l." + mode + ".b32", "t = t t u", [=](In in) {
    return (in.b << 32 | in.a) << limit(in.c) >> 32;
  });
  table.addPerLane("shf.r." + mode + ".b32", "t = t t u",
                   [=](In in) { return (in.b << 32 | in.a) >> limit(in.c); });
  table.addPerLane("szext." + mode + ".u32|s32", "t = t u", [=](In in) {
    uint8_t bits = limit(in.b);
    return bits == 0 ? 0 : Type{in.type.kind, bits}.extend(in.a);
  });
  table.addPerLane("bmsk." + mode + ".b32", "t = u u", [=](In in) {
    return maskTrailingOnes<uint64_t>(limit(in.b)) << limit(in.a);
  });
}

void addBitOpcodes(OpcodeTable &table) {
  table.addPerLane("mov.pred|BITS|INT|f32|f64", "t = t",
                   [](In in) { return in.a; });
  table.add("mov.b128", "t = t", moveBytes);
  table.add("mov.BITS|b128", "t = parts", moveBytes);
  table.add("mov.BITS|b128", "parts = t", moveBytes);

  table.addPerLane("and.pred|BITS", "t = t t",
                   [](In in) { return in.a & in.b; });
  table.addPerLane("or.pred|BITS", "t = t t",
                   [](In in) { return in.a | in.b; });
  table.addPerLane("xor.pred|BITS", "t = t t",
                   [](In in) { return in.a ^ in.b; });
  table.addPerLane("not.pred|BITS", "t = t", [](In in) { return ~in.a; });
  table.addPerLane("cnot.BITS", "t = t", [](In in) { return in.a == 0; });
  table.addPerLane("lop3.b32", "t = t t t u", lookUpTruthTable);
  table.add("lop3.and|or.b32", "t|p = t t t u p", lookUpWithPredicate).accepts =
      [](const Instruction &op) { return op.results.size() == 2; };

  table.addPerLane("shl.BITS", "t = t u",
                   [](In in) { return in.b < 64 ? in.a << in.b : 0; });
  table.addPerLane("shr.BITS|INT", "t = t u", shiftRight);
  addWrappingAndClamping(table, "wrap",
                         [](uint64_t amount) { return unsigned(amount % 32); });
  addWrappingAndClamping(table, "clamp", [](uint64_t amount) {
    return unsigned(std::min<uint64_t>(amount, 32));
  });

  table.addPerLane("popc.b32|b64", "u = t",
                   [](In in) { return std::popcount(in.a); });
  table.addPerLane("clz.b32|b64", "u = t",
                   [](In in) { return in.type.bits - std::bit_width(in.a); });
  table.addPerLane("brev.b32|b64", "t = t",
                   [](In in) { return reverseLowBits(in.a, in.type.bits); });
  table.addPerLane("bfind.u32|s32|u64|s64", "u = t", findHighestBit);
  table.addPerLane("bfind.shiftamt.u32|s32|u64|s64", "u = t", [](In in) {
    int position = findHighestBit(in);
    return position < 0 ? position : in.type.bits - 1 - position;
  });
  table.addPerLane("fns.b32", "t = t u u", findNthSetBit);
  table.addPerLane("bfe.u32|s32|u64|s64", "t = t u u", extractField);
  table.addPerLane("bfi.b32|b64", "t = t t u u", insertField);
  addPermutes(table);
}

} // namespace lanefuzz::ptx
