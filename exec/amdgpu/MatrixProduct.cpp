// Executes MFMA and WMMA. The layouts are those of "Matrix Arithmetic
// Instructions" in the CDNA manuals and of "Wave Matrix Multiply Accumulate" in
// the RDNA ones.

#include "exec/amdgpu/Floats.h"
#include "exec/amdgpu/Opcode.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Element = MatrixForm::Element;
using enum MatrixForm::Element;
using enum MatrixForm::Kind;

/// A lane's registers hold a sequence of items, from the lowest bit on.
struct Place {
  unsigned lane, item;
};

/// The values of A or of B: for each block and each row of A or column of B,
/// the elements along the depth.
using Factor = SmallVector<double, 512>;

class MatrixProduct {
public:
  MatrixProduct(Wave &wave, const Operation &operation)
      : wave(wave), operation(operation), form(formOf(operation)),
        modifiers(modifiersOf(operation)),
        isReplicated(wave.has(ChipFeature::WmmaReplicatedInputs)),
        flushes(wave.has(ChipFeature::MfmaFlushesDenormals) &&
                (form.a == F16 || form.a == Bf16)) {}

  /// Null if the instruction can run.
  const char *whyUnsupported();
  void run();

private:
  uint64_t readItem(const Operand &operand, Place place, unsigned bits);
  void writeItem(Place place, unsigned bits, uint64_t value);
  double valueOf(Element element, uint64_t bits, bool isSigned = true) const;
  uint64_t bitsOf(double sum) const;
  unsigned broadcast(unsigned source, unsigned lane) const;
  double scaleOf(unsigned source, unsigned lane);
  Factor readFactor(unsigned source);
  Place placeOfResult(unsigned block, unsigned row, unsigned column) const;
  double readAddend(Place place);
  double accumulate(double sum, const double *a, const double *b) const;

  Wave &wave;
  const Operation &operation;
  const MatrixForm form;
  const MatrixModifiers modifiers;
  const bool isReplicated, flushes;
};

} // namespace

static unsigned widthOf(Element element) {
  static constexpr uint8_t widths[] = {8,  8,  6,  6,  4, 0, 16,
                                       16, 32, 32, 64, 4, 8, 32};
  return widths[unsigned(element)];
}

/// For a float of at most 8 bits.
static double valueOfSmallFloat(Element element, uint8_t bits, bool isFnuz) {
  static const auto values = [] {
    const fltSemantics *formats[] = {
        &APFloat::Float8E4M3FN(),  &APFloat::Float8E5M2(),
        &APFloat::Float6E2M3FN(),  &APFloat::Float6E3M2FN(),
        &APFloat::Float4E2M1FN(),  &APFloat::Float8E4M3FNUZ(),
        &APFloat::Float8E5M2FNUZ()};
    std::array<std::array<float, 256>, std::size(formats)> table{};
    for (auto [format, row] : zip(formats, table)) {
      unsigned width = APFloat::getSizeInBits(*format);
      for (unsigned code = 0; code < 1U << width; ++code)
        row[code] = APFloat(*format, APInt(width, code)).convertToFloat();
    }
    return table;
  }();
  return values[unsigned(element) + (isFnuz ? unsigned(Chosen) : 0)][bits];
}

uint64_t MatrixProduct::readItem(const Operand &operand, Place place,
                                 unsigned bits) {
  unsigned index = operand.index + place.item * bits / 32,
           offset = place.item * bits % 32;
  uint64_t value = wave.vgpr(index)[place.lane];
  if (offset + bits > 32)
    value |= uint64_t(wave.vgpr(index + 1)[place.lane]) << 32;
  return value >> offset & maskTrailingOnes<uint64_t>(bits);
}

void MatrixProduct::writeItem(Place place, unsigned bits, uint64_t value) {
  unsigned index = operation.result.index + place.item * bits / 32,
           offset = place.item * bits % 32;
  uint32_t &dword = wave.vgpr(index)[place.lane];
  dword = (bits == 16 ? dword & ~(0xffffU << offset) : 0) | value << offset;
  if (bits == 64)
    wave.vgpr(index + 1)[place.lane] = Hi_32(value);
}

double MatrixProduct::valueOf(Element element, uint64_t bits,
                              bool isSigned) const {
  switch (element) {
  case F16:
    return widen(Half(flushes && !(bits & 0x7c00) ? bits & 0x8000 : bits));
  case Bf16:
    return widen(BFloat(flushes && !(bits & 0x7f80) ? bits & 0x8000 : bits));
  case Xf32:
    return std::bit_cast<float>(uint32_t(bits & 0xffffe000));
  case F32:
    return std::bit_cast<float>(uint32_t(bits));
  case F64:
    return std::bit_cast<double>(bits);
  case I4:
  case I8:
  case I32:
    return isSigned ? SignExtend64(bits, widthOf(element)) : int64_t(bits);
  default:
    return valueOfSmallFloat(element, bits, wave.has(ChipFeature::FnuzFp8));
  }
}

uint64_t MatrixProduct::bitsOf(double sum) const {
  switch (form.d) {
  case F16:
    return uint16_t(narrow<Half>(sum));
  case Bf16:
    return uint16_t(narrow<BFloat>(sum));
  case F32:
    return std::bit_cast<uint32_t>(flushes ? flushDenormal(float(sum))
                                           : float(sum));
  case F64:
    return std::bit_cast<uint64_t>(sum);
  default:
    return uint32_t(int64_t(
        modifiers.clamp ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum));
  }
}

/// The lane that `cbsz` and `abid` make A come from, or `blgp` B.
unsigned MatrixProduct::broadcast(unsigned source, unsigned lane) const {
  if (form.kind != Mfma || operation.opcode->matrix.a == Chosen)
    return lane;
  if (source == 0) {
    unsigned lanes = 64 >> modifiers.cbsz;
    return lane % lanes + lanes * modifiers.abid;
  }
  switch (modifiers.blgp) {
  case 0:
    return lane;
  case 1:
  case 2:
    return lane % 32 + 32 * (modifiers.blgp - 1);
  case 3:
    return (lane + 16) % 64;
  default:
    return lane % 16 + 16 * (modifiers.blgp - 4);
  }
}

/// A byte of the lane's scale is the exponent for 32 elements.
double MatrixProduct::scaleOf(unsigned source, unsigned lane) {
  unsigned byte =
      (modifiers.opSel >> source & 1) + 2 * (modifiers.opSelHi >> source & 1);
  int exponent = readItem(operation.sources[3 + source], {lane, byte}, 8);
  return exponent == 255 ? NAN : std::ldexp(1.0, exponent - 127);
}

/// Each group of `rows` lanes holds the next stretch of the depth. Where the
/// hardware pairs the elements in another order, it does so alike in A and B,
/// which gives the same sums.
Factor MatrixProduct::readFactor(unsigned source) {
  Element element = source == 0 ? form.a : form.b;
  bool isSparse = form.kind == SparseMfma && source == 0;
  unsigned bits = widthOf(element), rows = form.size * form.blocks;
  unsigned stored = isSparse ? form.depth / 2 : form.depth;
  unsigned perLane =
      isReplicated ? stored : std::max(stored * rows / wave.size, 32 / bits);
  // In f8f6f4, the second half of a lane's bytes is half the depth further on.
  unsigned stretch = perLane * bits == 256 && form.kind == Mfma ? 16 : perLane;
  unsigned groups = stored / perLane;
  bool negLo = modifiers.negLo >> source & 1,
       negHi = modifiers.negHi >> source & 1;
  unsigned indexSet =
      !isSparse || modifiers.cbsz & 3 ? 0 : modifiers.abid % (16 / perLane);

  Factor values(rows * form.depth);
  for (unsigned k = 0; k < stored; ++k) {
    unsigned firstLane = k / stretch % groups * rows;
    unsigned item = k % stretch + k / stretch / groups * stretch;
    for (unsigned row = 0; row < rows; ++row) {
      unsigned lane = broadcast(source, firstLane + row);
      // To WMMA, `neg_lo` says whether integers have a sign.
      double value = valueOf(
          element, readItem(operation.sources[source], {lane, item}, bits),
          form.kind != Wmma || negLo);
      if (form.d != I32 && (item % 2 ? negHi : negLo))
        value = -value;
      if (operation.sources.size() == 5)
        value *= scaleOf(source, k / 32 * rows + row);
      unsigned column =
          isSparse ? k / 2 * 4 + readItem(operation.sources[2],
                                          {lane, indexSet * perLane + item}, 2)
                   : k;
      values[row * form.depth + column] = value;
    }
  }
  return values;
}

Place MatrixProduct::placeOfResult(unsigned block, unsigned row,
                                   unsigned column) const {
  if (form.kind == Wmma && isReplicated) {
    unsigned groups = wave.size / 16, item = row / groups;
    return {row % groups * 16 + column,
            widthOf(form.d) == 16 ? 2 * item + (modifiers.opSel >> 2 & 1)
                                  : item};
  }
  if (form.kind == Wmma)
    return wave.size == 32
               ? Place{row / 8 * 16 + column, row % 8}
               : Place{row / 4 % 2 * 32 + row / 8 * 16 + column, row % 4};

  // A tile is as many rows as one lane holds in consecutive items. The tiles of
  // a block fill the lanes, unless there are too few: then blocks alternate.
  unsigned height = form.d == F64 ? 1 : 4, tile = row / height;
  unsigned tilesPerBlock = form.size / height, tilesAcross = 64 / form.size;
  tile = tilesPerBlock < tilesAcross ? tile * form.blocks + block
                                     : block * tilesPerBlock + tile;
  return {tile % tilesAcross * form.size + column,
          tile / tilesAcross * height + row % height};
}

double MatrixProduct::readAddend(Place place) {
  const Operand &operand = operation.sources[form.kind == SparseMfma ? 3 : 2];
  uint64_t constant = wave.readScalar(operand);
  // An inline float was parsed as an f32, and an integer stands for its bits.
  double value =
      operand.kind == Operand::Kind::Vector
          ? valueOf(form.c, readItem(operand, place, widthOf(form.c)))
      : widthOf(form.c) == 16 && !isInt<8>(constant)
          ? valueOf(F32, constant)
          : valueOf(form.c, constant);
  if (form.d == I32)
    return value;
  if (modifiers.negHi & 4)
    value = std::abs(value);
  return modifiers.negLo & 4 ? -value : value;
}

/// With f32 or f64 inputs it is a chain of FMAs. For the others the manuals do
/// not say where the sum is rounded, and here that is once, at the end.
double MatrixProduct::accumulate(double sum, const double *a,
                                 const double *b) const {
  if (form.a == F32)
    for (unsigned k = 0; k < form.depth; ++k)
      sum = std::fma(float(a[k]), float(b[k]), float(sum));
  else if (form.a == F64)
    for (unsigned k = 0; k < form.depth; ++k)
      sum = std::fma(a[k], b[k], sum);
  else
    for (unsigned k = 0; k < form.depth; ++k)
      sum += a[k] * b[k];
  return sum;
}

const char *MatrixProduct::whyUnsupported() {
  if (form.a == Chosen || form.b == Chosen)
    return "a reserved format";
  if (form.kind == Mfma && operation.opcode->matrix.a != Chosen &&
      (1U << modifiers.cbsz > form.blocks || modifiers.abid >> modifiers.cbsz))
    return "a broadcast from a block that does not exist";
  if (form.kind == Wmma && form.d != I32 &&
      (modifiers.negLo | modifiers.negHi) & 3 &&
      (widthOf(form.a) != 16 || form.depth != 16))
    return "neg on A or B";

  for (auto [index, source] : enumerate(operation.sources)) {
    if (source.kind != Operand::Kind::Vector && index != 2)
      return "a source that is not in VGPRs";
    if (source.index + source.dwords > vectorRegisterCount)
      return "registers past the last VGPR";
    for (unsigned dword = 0; isReplicated && index < 2 && dword < source.dwords;
         ++dword) {
      const uint32_t *lanes = wave.vgpr(source.index + dword).data();
      if (!std::equal(lanes + 16, lanes + wave.size, lanes))
        return "A or B is not the same in each row of 16 lanes";
    }
  }
  return operation.result.index + operation.result.dwords > vectorRegisterCount
             ? "registers past the last VGPR"
             : nullptr;
}

void MatrixProduct::run() {
  Factor a = readFactor(0), b = readFactor(1);
  // D may overlap C.
  SmallVector<std::pair<Place, uint64_t>, 256> results;
  for (unsigned block = 0; block < form.blocks; ++block)
    for (unsigned row = 0; row < form.size; ++row)
      for (unsigned column = 0; column < form.size; ++column) {
        Place place = placeOfResult(block, row, column);
        double sum = accumulate(readAddend(place),
                                &a[(block * form.size + row) * form.depth],
                                &b[(block * form.size + column) * form.depth]);
        results.emplace_back(place, bitsOf(sum));
      }
  for (auto [place, bits] : results)
    writeItem(place, widthOf(form.d), bits);
}

void multiplyMatrices(Wave &wave, const Operation &operation) {
  MatrixProduct product(wave, operation);
  if (const char *reason = product.whyUnsupported())
    return wave.end(LaunchResult::Status::Unsupported, reason);
  product.run();
}

} // namespace lanefuzz::gcn
