// Comparisons and selection.

#include "exec/ptx/Floats.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// A comparison is the set of the orders for which it holds.
enum Order : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

template <typename Number>
static unsigned orderOf(Number a, Number b) {
  return a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered;
}

static unsigned compareFloats(const Instruction &op, uint64_t a, uint64_t b) {
  return orderOf(readFloat(op, op.sourceType, a),
                 readFloat(op, op.sourceType, b));
}

static unsigned compare(const Instruction &op, uint64_t a, uint64_t b) {
  if (op.sourceType.isFloat())
    return compareFloats(op, a, b);
  return op.sourceType.isSigned() ? orderOf<int64_t>(a, b) : orderOf(a, b);
}

/// Combines a comparison with the third source, if there is one.
static bool combine(const Thread &thread, const Instruction &op, bool holds) {
  if (op.logic == Logic::None)
    return holds;
  bool other = thread.read(op.sources[2]);
  return op.logic == Logic::And  ? holds && other
         : op.logic == Logic::Or ? holds || other
                                 : holds != other;
}

/// A second result gets the complement, or for a packed type the upper halves'
/// result.
static Execute setPredicates(unsigned orders) {
  return [=](Thread &thread, const Instruction &op) {
    uint64_t a = thread.read(op.sources[0]), b = thread.read(op.sources[1]);
    bool holds = compare(op, a, b) & orders;
    bool first = combine(thread, op, holds);
    if (op.results.size() == 2)
      thread.write(
          op.results[1],
          combine(thread, op,
                  op.type.elements == 1
                      ? !holds
                      : (compareFloats(op, a >> 16, b >> 16) & orders) != 0));
    thread.write(op.results[0], first);
  };
}

/// True is 1.0 in a float, and all ones in an integer.
static Execute setValue(unsigned orders) {
  return [=](Thread &thread, const Instruction &op) {
    uint64_t a = thread.read(op.sources[0]), b = thread.read(op.sources[1]);
    unsigned bits = op.type.totalBits() / op.sourceType.elements;
    uint64_t truth =
        op.type.isFloat() ? encodeFloat(op.type, 1) : lowBits(UINT64_MAX, bits);
    uint64_t result = 0;
    for (unsigned shift = 0; shift < op.type.totalBits(); shift += bits)
      if (combine(thread, op, compare(op, a >> shift, b >> shift) & orders))
        result |= truth << shift;
    thread.write(op.results[0], result);
  };
}

static void addComparisons(OpcodeTable &table) {
  auto row = [&](StringRef name, StringRef types, unsigned orders) {
    StringRef results = ".ftz?.u16|s16|u32|s32|f16|bf16|f32|HALVES.";
    table.add("setp." + name + ".ftz?." + types, "p|p = t t",
              setPredicates(orders));
    table.add("setp." + name + ".and|or|xor.ftz?." + types, "p|p = t t p",
              setPredicates(orders));
    table.add("set." + name + results + types, "t = s s", setValue(orders));
    table.add("set." + name + ".and|or|xor" + results + types, "t = s s p",
              setValue(orders));
  };
  StringRef any = "BITS|INT|FLOAT|HALVES";
  row("eq", any, Equal);
  row("ne", any, Less | Greater);

  StringRef numbers = "INT|FLOAT|HALVES";
  row("lt", numbers, Less);
  row("le", numbers, Less | Equal);
  row("gt", numbers, Greater);
  row("ge", numbers, Greater | Equal);

  StringRef naturals = "u16|u32|u64";
  row("lo", naturals, Less);
  row("ls", naturals, Less | Equal);
  row("hi", naturals, Greater);
  row("hs", naturals, Greater | Equal);

  StringRef floats = "FLOAT|HALVES";
  row("equ", floats, Unordered | Equal);
  row("neu", floats, Unordered | Less | Greater);
  row("ltu", floats, Unordered | Less);
  row("leu", floats, Unordered | Less | Equal);
  row("gtu", floats, Unordered | Greater);
  row("geu", floats, Unordered | Greater | Equal);
  row("num", floats, Less | Equal | Greater);
  row("nan", floats, Unordered);
}

void addCompareOpcodes(OpcodeTable &table) {
  addComparisons(table);
  table.addPerLane("selp.BITS|INT|f32|f64", "t = t t p",
                   [](In in) { return in.c ? in.a : in.b; });
  table.addPerLane(
      "slct.ftz?.BITS|INT|f32|f64.s32|f32", "t = t t s", [](In in) {
        return compare(in.instruction, in.c, 0) & (Greater | Equal) ? in.a
                                                                    : in.b;
      });
}

} // namespace lanefuzz::ptx
