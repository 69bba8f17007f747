// The video instructions, on whole operands: without selectors and masks.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

using Compute = int64_t (*)(int64_t, int64_t);

/// The lowest `bits` of a value, with the sign of the mnemonic's nth type.
static int64_t partOf(In in, unsigned nth, uint8_t bits, uint64_t value) {
  return Type{in.instruction.types[nth].kind, bits}.extend(value);
}

static int64_t computePart(In in, Compute compute, uint8_t bits,
                           unsigned shift) {
  int64_t result = compute(partOf(in, 1, bits, in.a >> shift),
                           partOf(in, 2, bits, in.b >> shift));
  return in.instruction.saturates ? Type{in.type.kind, bits}.saturate(result)
                                  : result;
}

static int64_t sum(int64_t a, int64_t b) { return a + b; }
static int64_t least(int64_t a, int64_t b) { return std::min(a, b); }
static int64_t greatest(int64_t a, int64_t b) { return std::max(a, b); }

static constexpr StringRef types = ".u32|s32.u32|s32.u32|s32";

/// A second operation combines the result with the last source.
static void addScalar(OpcodeTable &table, StringRef name, Compute compute) {
  table.addPerLane(name + types + ".sat?", "u = u u",
                   [=](In in) { return computePart(in, compute, 32, 0); });
  auto row = [&](StringRef second, Compute combine) {
    table.addPerLane(name + types + ".sat?." + second, "u = u u u", [=](In in) {
      return combine(computePart(in, compute, 32, 0), in.type.extend(in.c));
    });
  };
  row("add", sum);
  row("min", least);
  row("max", greatest);
}

/// With .add, the parts' results are added to the last source.
static void addSimd(OpcodeTable &table, StringRef name, Compute compute) {
  for (uint8_t bits : {16, 8}) {
    std::string start = (name + Twine(32 / bits) + types).str();
    table.addPerLane(start + ".sat?", "u = u u u", [=](In in) {
      uint64_t result = 0;
      for (unsigned shift = 0; shift < 32; shift += bits)
        result |= lowBits(computePart(in, compute, bits, shift), bits) << shift;
      return result;
    });
    table.addPerLane(start + ".add", "u = u u u", [=](In in) {
      uint64_t result = in.c;
      for (unsigned shift = 0; shift < 32; shift += bits)
        result += computePart(in, compute, bits, shift);
      return result;
    });
  }
}

void addVideoOpcodes(OpcodeTable &table) {
  auto row = [&](StringRef name, Compute compute) {
    addScalar(table, name, compute);
    addSimd(table, name, compute);
  };
  row("vadd", sum);
  row("vsub", [](int64_t a, int64_t b) { return a - b; });
  row("vabsdiff", [](int64_t a, int64_t b) { return std::abs(a - b); });
  row("vmin", least);
  row("vmax", greatest);
  // Rounds half away from zero.
  addSimd(table, "vavrg",
          [](int64_t a, int64_t b) { return (a + b + (a + b >= 0)) >> 1; });
  addScalar(table, "vshr.wrap",
            [](int64_t a, int64_t b) { return a >> (b & 31); });
  addScalar(table, "vshr.clamp", [](int64_t a, int64_t b) {
    return a >> std::min<uint64_t>(b, 32);
  });
}

} // namespace lanefuzz::ptx
