// Comparisons and selection.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// A comparison is the set of the orders for which it holds.
enum Order : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

static Order compare(const Instruction &op, uint64_t a, uint64_t b) {
  if (op.type.isFloat()) {
    APFloat x = readFloat(op, op.type, a), y = readFloat(op, op.type, b);
    if (x.isNaN() || y.isNaN())
      return Unordered;
    return x == y ? Equal : x < y ? Less : Greater;
  }
  if (a == b)
    return Equal;
  return (op.type.isSigned() ? int64_t(a) < int64_t(b) : a < b) ? Less
                                                                : Greater;
}

/// A second result gets the complement, or for a packed type the upper halves'
/// result.
static Execute setPredicates(unsigned orders) {
  return [=](Thread &thread, const Instruction &op) {
    uint64_t a = thread.read(op.sources[0]), b = thread.read(op.sources[1]);
    bool holds = compare(op, a, b) & orders;
    thread.write(op.results[0], holds);
    if (op.results.size() == 2)
      thread.write(op.results[1],
                   op.type.elements == 1
                       ? !holds
                       : (compare(op, a >> 16, b >> 16) & orders) != 0);
  };
}

void addCompareOpcodes(OpcodeTable &table) {
  auto row = [&](StringRef name, StringRef types, unsigned orders) {
    table.add("setp." + name + "." + types, "p|p = t t", setPredicates(orders));
  };
  StringRef any = "ftz?.BITS|INT|FLOAT|f16x2|bf16x2";
  row("eq", any, Equal);
  row("ne", any, Less | Greater);

  StringRef numbers = "ftz?.INT|FLOAT|f16x2|bf16x2";
  row("lt", numbers, Less);
  row("le", numbers, Less | Equal);
  row("gt", numbers, Greater);
  row("ge", numbers, Greater | Equal);

  StringRef naturals = "u16|u32|u64";
  row("lo", naturals, Less);
  row("ls", naturals, Less | Equal);
  row("hi", naturals, Greater);
  row("hs", naturals, Greater | Equal);

  StringRef floats = "ftz?.FLOAT|f16x2|bf16x2";
  row("equ", floats, Unordered | Equal);
  row("neu", floats, Unordered | Less | Greater);
  row("ltu", floats, Unordered | Less);
  row("leu", floats, Unordered | Less | Equal);
  row("gtu", floats, Unordered | Greater);
  row("geu", floats, Unordered | Greater | Equal);
  row("num", floats, Less | Equal | Greater);
  row("nan", floats, Unordered);

  table.addPerLane("selp.BITS|INT|f32|f64", "t = t t p",
                   [](const Inputs &in) { return in.c ? in.a : in.b; });
}

} // namespace lanefuzz::ptx
