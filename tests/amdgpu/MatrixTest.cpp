// Places matrices of small whole numbers in registers as the manuals' tables
// say, and compares what each matrix instruction gives with the plain product.

#include "tests/amdgpu/Harness.h"

#include "support/Random.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

#include <cmath>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

struct Format {
  unsigned bits;
  /// Null for an integer.
  const fltSemantics *semantics = nullptr;

  APInt encode(double value) const {
    if (!semantics)
      return APInt(64, int64_t(value), /*isSigned=*/true).trunc(bits);
    APFloat number(value);
    bool inexact = false;
    number.convert(*semantics, APFloat::rmNearestTiesToEven, &inexact);
    return number.bitcastToAPInt();
  }
};

struct Place {
  unsigned lane, item;
};

constexpr unsigned firstOfA = 0, firstOfB = 16, firstOfC = 32, firstOfD = 64;
constexpr unsigned indices = 100, scaleOfA = 101, scaleOfB = 102;

/// One instruction with its operands. All that it knows of the instruction
/// comes from the mnemonic.
class Product {
public:
  /// On gfx90a the mnemonic leaves out the blocks, so "/2" adds them.
  /// "/fp8/fp4" gives the formats of f8f6f4.
  Product(StringRef targetName, StringRef description);

  /// Returns the instruction's row.
  const Opcode *check();

private:
  Format formatNamed(StringRef name) const;
  Place placeOfFactor(Format format, unsigned stored, unsigned block,
                      unsigned row, unsigned k) const;
  Place placeOfResult(Format format, unsigned block, unsigned i,
                      unsigned j) const;
  APInt read(unsigned first, Place place, unsigned bits);
  void write(unsigned first, Place place, const APInt &item);
  std::vector<double> placeFactor(unsigned first, Format format);
  std::string registersFrom(unsigned first) const {
    return lastUsed.at(first) == first
               ? formatv("v{0}", first).str()
               : formatv("v[{0}:{1}]", first, lastUsed.at(first)).str();
  }

  Target target;
  Harness harness;
  std::string mnemonic, modifiers;
  bool isWmma, isSparse, isScaled, isGfx11;
  unsigned size = 0, depth = 0, blocks = 1;
  Format a{}, b{}, c{}, d{};
  std::map<unsigned, unsigned> lastUsed;
  Random random{1};
};

} // namespace

Format Product::formatNamed(StringRef name) const {
  bool isFnuz = target.chip.name == "gfx942";
  return StringSwitch<Format>(name)
      .Case("f64", {64, &APFloat::IEEEdouble()})
      .EndsWith("f32", {32, &APFloat::IEEEsingle()})
      .Case("f16", {16, &APFloat::IEEEhalf()})
      .Case("bf16", {16, &APFloat::BFloat()})
      .Case("fp8",
            {8, isFnuz ? &APFloat::Float8E4M3FNUZ() : &APFloat::Float8E4M3FN()})
      .Case("bf8",
            {8, isFnuz ? &APFloat::Float8E5M2FNUZ() : &APFloat::Float8E5M2()})
      .Case("fp6", {6, &APFloat::Float6E2M3FN()})
      .Case("bf6", {6, &APFloat::Float6E3M2FN()})
      .Case("fp4", {4, &APFloat::Float4E2M1FN()})
      .Case("i32", {32})
      .Case("iu4", {4})
      .Default({8});
}

Product::Product(StringRef targetName, StringRef description)
    : target(targetNamed(targetName)), harness(target),
      isWmma(description.starts_with("wmma")),
      isSparse(description.starts_with("smfmac")),
      isScaled(description.contains("scale")),
      isGfx11(targetName.starts_with("gfx11")) {
  auto [name, extra] = description.split('/');
  mnemonic = ("v_" + name).str();
  SmallVector<StringRef> parts;
  Regex("_([a-z0-9]+)_([0-9]+)x[0-9]+x([0-9]+)_?(([0-9]+)b_)?([a-z0-9]+)_?(fp8|"
        "bf8)?")
      .match(name, &parts);
  to_integer(parts[2], size);
  to_integer(parts[3], depth);
  to_integer(parts[5].empty() ? extra : parts[5], blocks);
  c = formatNamed(parts[1]);
  d = parts[1] == "bf16f32" ? formatNamed("bf16") : c;
  a = formatNamed(parts[6]);
  b = parts[7].empty() ? a : formatNamed(parts[7]);
  if (parts[6] == "f8f6f4") {
    auto [first, second] = extra.split('/');
    auto code = [](StringRef format) {
      return StringRef("fp8 bf8 fp6 bf6 fp4").find(format) / 4;
    };
    a = formatNamed(first);
    b = formatNamed(second);
    modifiers = formatv("cbsz:{0} blgp:{1}", code(first), code(second));
  }
  if (isWmma && !a.semantics)
    modifiers = "neg_lo:[1,1,0]";
  if (isSparse)
    modifiers = "abid:1";
}

Place Product::placeOfFactor(Format format, unsigned stored, unsigned block,
                             unsigned row, unsigned k) const {
  auto bit = [&](unsigned index) { return k >> index & 1; };
  bool isWave64 = target.waveSize == 64;
  if (isGfx11)
    return {row, k};
  if (isWmma && depth == 16 && format.bits == 16)
    return isWave64 ? Place{k / 4 * 16 + row, k % 4}
                    : Place{bit(2) * 16 + row, bit(3) * 4 + k % 4};
  if (isWmma && depth == 16 && format.bits == 4)
    return {bit(3) * 16 + row, k % 8};
  if (isWmma && isWave64) {
    unsigned low = Log2_32(depth / 4);
    return {bit(low) * 32 + bit(low + 1) * 16 + row, k % (depth / 4)};
  }
  if (!isWmma && format.bits == 8 && stored * size == 2048)
    return {k % (depth / 2) / 16 * size + row, k / (depth / 2) * 16 + k % 16};
  unsigned perLane = stored / (target.waveSize / (size * blocks));
  return {row + size * (block + blocks * (k / perLane)), k % perLane};
}

Place Product::placeOfResult(Format format, unsigned block, unsigned i,
                             unsigned j) const {
  if (isGfx11) {
    unsigned element = 16 * i + j;
    return {element % target.waveSize,
            element / target.waveSize * (32 / format.bits)};
  }
  if (isWmma)
    return target.waveSize == 32
               ? Place{(i & 8) << 1 | j, i & 7}
               : Place{(i & 4) << 3 | (i & 8) << 1 | j, i & 3};
  // AMD's matrix instruction calculator has this, and the manual no example.
  if (format.bits == 64 && size == 4)
    return {16 * i + 4 * block + j, 0};
  unsigned height = format.bits == 64 ? 1 : 4;
  unsigned blocksPerItem = divideCeil(64, size * size / height);
  unsigned rowsPerItem = 64 / blocksPerItem / size;
  unsigned groups = size / (height * rowsPerItem);
  return {j + size * (i / height % rowsPerItem +
                      rowsPerItem * (block % blocksPerItem)),
          i % height + height * (i / (height * rowsPerItem) +
                                 groups * (block / blocksPerItem))};
}

APInt Product::read(unsigned first, Place place, unsigned bits) {
  APInt item(bits, 0);
  for (unsigned bit = 0; bit < bits; ++bit) {
    unsigned position = place.item * bits + bit;
    item.setBitVal(bit, harness.wave.vgpr(first + position / 32)[place.lane] >>
                                position % 32 &
                            1);
  }
  return item;
}

void Product::write(unsigned first, Place place, const APInt &item) {
  for (unsigned bit = 0; bit < item.getBitWidth(); ++bit) {
    unsigned position = place.item * item.getBitWidth() + bit,
             mask = 1U << position % 32;
    uint32_t &dword = harness.wave.vgpr(first + position / 32)[place.lane];
    dword = item[bit] ? dword | mask : dword & ~mask;
  }
  unsigned &last = lastUsed[first];
  last =
      std::max(last, first + ((place.item + 1) * item.getBitWidth() - 1) / 32);
}

/// Returns the values by block, row and k.
std::vector<double> Product::placeFactor(unsigned first, Format format) {
  bool isPacked = isSparse && first == firstOfA;
  unsigned stored = isPacked ? depth / 2 : depth;
  std::vector<double> values(blocks * size * depth);
  for (unsigned row = 0; row < blocks * size; ++row)
    for (unsigned k = 0; k < stored; ++k) {
      double value = int(random.below(7)) - 3;
      Place place = placeOfFactor(format, stored, row / size, row % size, k);
      for (unsigned lane = place.lane; lane < target.waveSize;
           lane += isGfx11 ? 16 : 64)
        write(first, {lane, place.item}, format.encode(value));

      unsigned column = k;
      if (isPacked) {
        unsigned index = k % 2 * 2 + random.below(2);
        write(indices, {place.lane, 64 / format.bits + place.item},
              APInt(2, index));
        column = k / 2 * 4 + index;
      }
      if (isScaled) {
        int exponent = (row + k / 32 + first / 16) % 3;
        write(first == firstOfA ? scaleOfA : scaleOfB,
              {k / 32 * size + row, first == firstOfA ? 1U : 2U},
              APInt(8, 126 + exponent));
        value = std::ldexp(value, exponent - 1);
      }
      values[row * depth + column] = value;
    }
  return values;
}

const Opcode *Product::check() {
  std::vector<double> left = placeFactor(firstOfA, a),
                      right = placeFactor(firstOfB, b);
  std::vector<std::pair<Place, APInt>> expected;
  for (unsigned block = 0; block < blocks; ++block)
    for (unsigned i = 0; i < size; ++i)
      for (unsigned j = 0; j < size; ++j) {
        double sum = int(random.below(64)) - 32;
        write(isSparse ? firstOfD : firstOfC, placeOfResult(c, block, i, j),
              c.encode(sum));
        for (unsigned k = 0; k < depth; ++k)
          sum += left[(block * size + i) * depth + k] *
                 right[(block * size + j) * depth + k];
        expected.emplace_back(placeOfResult(d, block, i, j), d.encode(sum));
        if (!isSparse)
          write(firstOfD, expected.back().first, ~expected.back().second);
      }

  std::string text = formatv(
      "{0} {1}, {2}, {3}, {4}{5} {6}", mnemonic, registersFrom(firstOfD),
      registersFrom(firstOfA), registersFrom(firstOfB),
      registersFrom(isSparse ? indices : firstOfC),
      isScaled ? ", v101, v102 op_sel:[1,0,0] op_sel_hi:[0,1,0]" : "",
      modifiers);
  SCOPED_TRACE(std::string(target.name) + ": " + text);
  std::vector<uint8_t> code = assemble(target, text);
  harness.wave.setExec(1);
  harness.run(code, /*checksWaits=*/true);
  EXPECT_EQ(harness.finish().value_or(LaunchResult()).reason, "");
  EXPECT_EQ(count_if(expected,
                     [&](const auto &element) {
                       return read(firstOfD, element.first, d.bits) !=
                              element.second;
                     }),
            0);
  return findOpcode(mnemonic);
}

/// The targets, and their instructions. A star is each pair of 8-bit floats.
static constexpr std::pair<StringLiteral, StringLiteral> instructions[] = {
    {"gfx90a",
     "mfma_f32_32x32x1f32/2 mfma_f32_16x16x1f32/4 mfma_f32_4x4x1f32/16 "
     "mfma_f32_32x32x2f32 mfma_f32_16x16x4f32 mfma_f64_16x16x4f64 "
     "mfma_f64_4x4x4f64/4 mfma_f32_32x32x4f16/2 mfma_f32_16x16x4f16/4 "
     "mfma_f32_4x4x4f16/16 mfma_f32_32x32x8f16 mfma_f32_16x16x16f16 "
     "mfma_f32_32x32x2bf16/2 mfma_f32_16x16x2bf16/4 mfma_f32_4x4x2bf16/16 "
     "mfma_f32_32x32x4bf16 mfma_f32_16x16x8bf16 mfma_f32_32x32x4bf16_1k/2 "
     "mfma_f32_16x16x4bf16_1k/4 mfma_f32_4x4x4bf16_1k/16 "
     "mfma_f32_32x32x8bf16_1k mfma_f32_16x16x16bf16_1k mfma_i32_32x32x4i8/2 "
     "mfma_i32_16x16x4i8/4 mfma_i32_4x4x4i8/16 mfma_i32_32x32x8i8 "
     "mfma_i32_16x16x16i8"},
    {"gfx942", "mfma_f32_32x32x4_xf32 mfma_f32_16x16x8_xf32"},
    {"gfx942 gfx950",
     "mfma_f32_32x32x1_2b_f32 mfma_f32_4x4x4_16b_f16 mfma_f64_4x4x4_4b_f64 "
     "mfma_f32_16x16x4_4b_bf16 mfma_f32_32x32x8_f16 mfma_i32_32x32x16_i8 "
     "mfma_i32_16x16x32_i8 mfma_f32_32x32x16_* mfma_f32_16x16x32_* "
     "smfmac_f32_16x16x32_f16 smfmac_f32_32x32x16_f16 smfmac_f32_16x16x32_bf16 "
     "smfmac_f32_32x32x16_bf16 smfmac_i32_16x16x64_i8 smfmac_i32_32x32x32_i8 "
     "smfmac_f32_16x16x64_* smfmac_f32_32x32x32_*"},
    {"gfx950",
     "mfma_f32_32x32x16_f16 mfma_f32_16x16x32_f16 mfma_f32_32x32x16_bf16 "
     "mfma_f32_16x16x32_bf16 mfma_i32_32x32x32_i8 mfma_i32_16x16x64_i8 "
     "mfma_f32_32x32x64_f8f6f4/fp8/fp4 mfma_f32_16x16x128_f8f6f4/fp6/bf8 "
     "mfma_scale_f32_32x32x64_f8f6f4/bf6/fp8 "
     "mfma_scale_f32_16x16x128_f8f6f4/bf8/fp4"},
    {"gfx1100 gfx1100-w64 gfx1201 gfx1201-w64",
     "wmma_f32_16x16x16_f16 wmma_f32_16x16x16_bf16 wmma_f16_16x16x16_f16 "
     "wmma_bf16_16x16x16_bf16 wmma_i32_16x16x16_iu8 wmma_i32_16x16x16_iu4"},
    {"gfx1201 gfx1201-w64", "wmma_i32_16x16x32_iu4 wmma_f32_16x16x16_*"},
    {"gfx1250",
     "wmma_f32_16x16x4_f32 wmma_f32_16x16x32_f16 wmma_f32_16x16x32_bf16 "
     "wmma_f16_16x16x32_f16 wmma_bf16_16x16x32_bf16 wmma_bf16f32_16x16x32_bf16 "
     "wmma_i32_16x16x64_iu8 wmma_f32_16x16x64_* wmma_f16_16x16x64_* "
     "wmma_f32_16x16x128_* wmma_f16_16x16x128_*"},
};

TEST(Matrix, EveryInstructionGivesTheProduct) {
  std::set<const Opcode *> covered;
  for (auto [targets, descriptions] : instructions)
    for (StringRef target : split(targets, ' '))
      for (StringRef description : split(descriptions, ' ')) {
        StringRef endings = description.consume_back("*")
                                ? "fp8_fp8 fp8_bf8 bf8_fp8 bf8_bf8"
                                : "";
        SmallVector<StringRef> all;
        endings.split(all, ' ');
        for (StringRef ending : all)
          covered.insert(Product(target, (description + ending).str()).check());
      }
  for (const Opcode &opcode : allOpcodes())
    EXPECT_TRUE(opcode.matrix.kind == MatrixForm::Kind::None ||
                covered.contains(&opcode))
        << opcode.names << " has no test";
}

} // namespace lanefuzz::gcn
