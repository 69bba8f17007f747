// `wgmma`. Each of a warpgroup's four warps computes its own 16 rows, at once.

#include "exec/ptx/Matrix.h"
#include "exec/ptx/MemoryAccess.h"

using namespace llvm;

namespace lanefuzz::ptx {

static constexpr unsigned rowsOfWarp = 16, warpsOfGroup = 4;
/// Shared memory is laid out and swizzled in pieces of this many bytes.
static constexpr unsigned pieceBytes = 16;

namespace {

/// Says where a factor lies in shared memory.
class Descriptor {
public:
  explicit Descriptor(uint64_t bits)
      : baseOffset(bits >> 49 & 7), start(lowBits(bits, 14) * pieceBytes),
        leading(lowBits(bits >> 16, 14) * pieceBytes),
        stride(lowBits(bits >> 32, 14) * pieceBytes),
        width(bits >> 62 == 0 ? pieceBytes : 256 >> (bits >> 62)) {}

  /// The address of the piece that starts at `byte` of a line. Lines run along
  /// k, or along m or n if the factor is transposed.
  uint64_t addressOf(unsigned line, unsigned byte, bool isTransposed) const {
    // The two offsets swap their parts in this one case.
    bool swaps = isTransposed && width == pieceBytes;
    uint64_t address = start + line / 8 * (swaps ? leading : stride) +
                       line % 8 * width +
                       byte / width * (swaps ? stride : leading) + byte % width;
    return address ^ (address >> 3 & (width - pieceBytes));
  }

  const unsigned baseOffset;

private:
  const uint64_t start, leading, stride;
  /// Of the swizzle pattern, in bytes.
  const unsigned width;
};

/// Which operands follow the accumulator's predicate.
enum class Extras { None, Scales, ScalesAndTransposes };

} // namespace

/// Reads the matrix's rows from `firstRow` of the factor on.
static void loadFactor(Thread &thread, const Operand &operand,
                       bool isTransposed, unsigned firstRow, Matrix &matrix) {
  Descriptor descriptor(thread.read(operand));
  if (descriptor.baseOffset != 0)
    return thread.unsupported("a matrix descriptor with a base offset");
  unsigned size = matrix.type.bits / 8, perPiece = pieceBytes / size;
  unsigned rowStep = isTransposed ? perPiece : 1;
  unsigned columnStep = isTransposed ? 1 : perPiece;
  for (unsigned row = 0; row < matrix.rows; row += rowStep) {
    for (unsigned k = 0; k < matrix.columns; k += columnStep) {
      uint64_t address =
          isTransposed ? descriptor.addressOf(k, (firstRow + row) * size, true)
                       : descriptor.addressOf(firstRow + row, k * size, false);
      OperandBytes bytes{};
      if (!MemoryAccess(thread, StateSpace::Shared, address)
               .load({bytes.data(), pieceBytes}))
        return;
      for (unsigned index = 0; index < perPiece; ++index)
        std::memcpy(isTransposed ? &matrix.at(row + index, k)
                                 : &matrix.at(row, k + index),
                    &bytes[index * size], sizeof(uint64_t));
    }
  }
}

static void multiply(WholeWarp warp, const Instruction &op, bool aIsShared,
                     Extras extras) {
  Thread &first = warp[0];
  unsigned number = first.index / warpSize;
  if (alignTo(number + 1, warpsOfGroup) * warpSize > first.workgroup.threads)
    return first.fault("wgmma in a warpgroup of fewer than 128 threads");
  Matrix a(op.types[1], rowsOfWarp, op.shape.k);
  Matrix b(op.types[2], op.shape.n, op.shape.k);
  Matrix c(op.type, rowsOfWarp, op.shape.n);

  ArrayRef<Operand> rest = op.sources;
  ArrayRef<Operand> ofA = rest.take_front(aIsShared ? 1 : 4);
  rest = rest.drop_front(ofA.size());
  const Operand &ofB = rest.consume_front();
  auto next = [&] { return first.read(rest.consume_front()); };
  if (next())
    readFragments(warp, op.results, Role::Accumulator, c);
  bool negates = false;
  if (extras != Extras::None)
    for (unsigned factor = 0; factor < 2; ++factor)
      negates ^= int32_t(next()) < 0;
  bool mayTranspose = extras == Extras::ScalesAndTransposes;
  if (aIsShared)
    loadFactor(first, ofA[0], mayTranspose && next(),
               number % warpsOfGroup * rowsOfWarp, a);
  else
    readFragments(warp, ofA, Role::Factor, a);
  loadFactor(first, ofB, mayTranspose && next(), 0, b);
  writeFragments(warp, op.results, Role::Accumulator,
                 multiplyMatrices(op, a, b, c, negates));
}

static void addProduct(OpcodeTable &table, StringRef types, Extras extras) {
  // For each kind of extras: with A in registers, and with A in shared memory.
  static constexpr StringRef signatures[][2] = {
      {"fragment = fragment d p", "fragment = d d p"},
      {"fragment = fragment d p u u", "fragment = d d p u u"},
      {"fragment = fragment d p u u u", "fragment = d d p u u u u"}};
  for (bool aIsShared : {false, true}) {
    StringRef signature = signatures[unsigned(extras)][aIsShared];
    size_t sources = signature.count(' ') - 1 + (aIsShared ? 0 : 3);
    table
        .addPerWarp(
            "wgmma.mma_async.sync.aligned.SHAPE." + types, signature,
            [=](const Instruction &op) {
              auto [m, n, k] = op.shape;
              return m == rowsOfWarp * warpsOfGroup && n % 8 == 0 && n <= 256 &&
                     k * op.types[1].bits == 256 &&
                     op.results.size() ==
                         registersFor(op.type, rowsOfWarp, n) &&
                     op.sources.size() == sources;
            },
            [=](WholeWarp warp, const Instruction &op) {
              multiply(warp, op, aIsShared, extras);
            })
        .ordersMemory = true;
  }
}

void addWarpgroupOpcodes(OpcodeTable &table) {
  addProduct(table, "f16|f32.f16|bf16.f16|bf16", Extras::ScalesAndTransposes);
  addProduct(table, "f32.tf32.tf32", Extras::Scales);
  addProduct(table, "f16|f32.e4m3|e5m2.e4m3|e5m2", Extras::Scales);
  addProduct(table, "satfinite?.s32.s8|u8.s8|u8", Extras::None);
  table.addWithoutEffect("wgmma.fence|commit_group.sync.aligned", "");
  table.addWithoutEffect("wgmma.wait_group.sync.aligned", "u");
}

} // namespace lanefuzz::ptx
