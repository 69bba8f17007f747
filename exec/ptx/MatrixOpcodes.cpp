// The matrix instructions of one warp: ldmatrix, stmatrix, movmatrix, mma and
// wmma.

#include "exec/ptx/Matrix.h"
#include "exec/ptx/MemoryAccess.h"

using namespace llvm;

namespace lanefuzz::ptx {

static Matrix transpose(const Matrix &matrix) {
  Matrix result(matrix.type, matrix.columns, matrix.rows);
  for (auto [index, element] : enumerate(matrix.elements))
    result.at(index % matrix.columns, index / matrix.columns) = element;
  return result;
}

/// Each register is a matrix of 8 by 8, and eight lanes name its rows.
static void moveTiles(WholeWarp warp, const Instruction &op) {
  bool loads = !op.results.empty();
  ArrayRef<Operand> registers =
      loads ? ArrayRef(op.results) : ArrayRef(op.sources).drop_front();
  std::array<uint64_t, warpSize> addresses;
  for (auto [address, thread] : zip(addresses, warp))
    address = thread.read(op.sources[0]);

  Matrix tile(op.type, 8, 8);
  for (auto [index, operand] : enumerate(registers)) {
    if (!loads)
      readFragments(warp, operand, Role::Factor, tile);
    for (unsigned row = 0; row < 8; ++row) {
      unsigned lane = index * 8 + row;
      auto element = [&](unsigned column) -> uint64_t & {
        return op.transposes ? tile.at(column, row) : tile.at(row, column);
      };
      std::array<uint16_t, 8> line;
      for (unsigned column = 0; column < 8; ++column)
        line[column] = element(column);
      MutableArrayRef bytes(reinterpret_cast<uint8_t *>(line.data()),
                            sizeof line);
      MemoryAccess access(warp[lane], op.space, addresses[lane]);
      if (!access.checkAlignment(sizeof line) ||
          !(loads ? access.load(bytes) : access.store(bytes)))
        return;
      for (unsigned column = 0; column < 8; ++column)
        element(column) = line[column];
    }
    if (loads)
      writeFragments(warp, operand, Role::Factor, tile);
  }
}

static void addTileMoves(OpcodeTable &table) {
  StringRef rest = ".sync.aligned.m8n8.x1|x2|x4.trans?.SHARED?.b16";
  Accepts fits = [](const Instruction &op) {
    return op.results.size() + op.sources.size() == 1U + op.vectorSize;
  };
  table.addPerWarp("ldmatrix" + rest, "fragment = address", fits, moveTiles)
      .ordersMemory = true;
  table.addPerWarp("stmatrix" + rest, "address fragment", fits, moveTiles)
      .ordersMemory = true;
  table.addPerWarp("movmatrix.sync.aligned.m8n8.trans.b16", "u = u", nullptr,
                   [](WholeWarp warp, const Instruction &op) {
                     Matrix tile(op.type, 8, 8);
                     readFragments(warp, op.sources, Role::Factor, tile);
                     writeFragments(warp, op.results, Role::Factor,
                                    transpose(tile));
                   });
}

namespace {

/// One of the matrices of an instruction, and its share in each lane.
struct Fragment {
  Fragment(Type type, unsigned rows, unsigned columns, Role role, bool isWmma)
      : type(type), rows(rows), columns(columns), role(role),
        // wmma always takes eight for a factor of .f16, with copies in them.
        registers(isWmma && role == Role::Factor &&
                          type == Type{Type::Float, 16}
                      ? 8
                      : registersFor(type, rows, columns)) {}

  /// Takes its registers from the front of `operands`.
  Matrix read(WholeWarp warp, ArrayRef<Operand> &operands) const {
    Matrix matrix(type, rows, columns);
    readFragments(warp, operands.take_front(registers), role, matrix);
    operands = operands.drop_front(registers);
    return matrix;
  }

  Type type;
  unsigned rows, columns;
  Role role;
  unsigned registers;
};

} // namespace

/// A, B, C and D. With only two types, the factors are of .f16.
static std::array<Fragment, 4> fragmentsOf(const Instruction &op, bool isWmma) {
  auto [m, n, k] = op.shape;
  auto factor = [&](unsigned nth) {
    return op.types[2].bits == 0 ? Type{Type::Float, 16} : op.types[nth];
  };
  return {Fragment(factor(1), m, k, Role::Factor, isWmma),
          Fragment(factor(2), n, k, Role::Factor, isWmma),
          Fragment(op.sourceType, m, n, Role::Accumulator, isWmma),
          Fragment(op.type, m, n, Role::Accumulator, isWmma)};
}

static void addProduct(OpcodeTable &table, const Twine &pattern, bool isWmma) {
  table.addPerWarp(
      pattern, "fragment = fragment fragment fragment",
      [=](const Instruction &op) {
        auto [a, b, c, d] = fragmentsOf(op, isWmma);
        return op.results.size() == d.registers &&
               op.sources.size() == a.registers + b.registers + c.registers;
      },
      [=](WholeWarp warp, const Instruction &op) {
        std::array<Fragment, 4> fragments = fragmentsOf(op, isWmma);
        ArrayRef<Operand> sources = op.sources;
        Matrix a = fragments[0].read(warp, sources);
        Matrix b = fragments[1].read(warp, sources);
        Matrix c = fragments[2].read(warp, sources);
        writeFragments(warp, op.results, Role::Accumulator,
                       multiplyMatrices(op, a, b, c));
      });
}

static void addMma(OpcodeTable &table) {
  for (StringRef form : {
           "m16n8k8|m16n8k16.f16|f32.f16.f16.f16|f32",
           "m16n8k8|m16n8k16.f32.bf16.bf16.f32",
           "m16n8k4|m16n8k8.f32.tf32.tf32.f32",
           "m16n8k16|m16n8k32.f16|f32.e4m3|e5m2.e4m3|e5m2.f16|f32",
           "m8n8k4|m16n8k4|m16n8k8|m16n8k16.rn?.f64.f64.f64.f64",
           "m8n8k16|m16n8k16|m16n8k32.satfinite?.s32.u8|s8.u8|s8.s32",
           "m8n8k32|m16n8k32|m16n8k64.satfinite?.s32.u4|s4.u4|s4.s32",
           "m8n8k128|m16n8k128|m16n8k256.s32.b1.b1.s32.and|xor.popc",
       })
    addProduct(table, "mma.sync.aligned.row.col." + form, /*isWmma=*/false);
}

/// The sources are an address, the registers of a store, and perhaps a stride.
static void moveFragment(WholeWarp warp, const Instruction &op,
                         const Fragment &fragment, bool isTransposed) {
  bool loads = !op.results.empty();
  ArrayRef<Operand> rest = ArrayRef(op.sources).drop_front();
  Matrix matrix = loads ? Matrix(op.type, fragment.rows, fragment.columns)
                        : fragment.read(warp, rest);
  uint64_t start = warp[0].read(op.sources[0]);
  uint64_t stride = !rest.empty()  ? warp[0].read(rest[0])
                    : isTransposed ? matrix.rows
                                   : matrix.columns;
  size_t size = op.type.bits / 8;
  for (auto [index, element] : enumerate(matrix.elements)) {
    uint64_t row = index / matrix.columns, column = index % matrix.columns;
    uint64_t offset =
        isTransposed ? column * stride + row : row * stride + column;
    MemoryAccess access(warp[0], op.space, start + offset * size);
    MutableArrayRef bytes(reinterpret_cast<uint8_t *>(&element), size);
    if (!access.checkAlignment(size) ||
        !(loads ? access.load(bytes) : access.store(bytes)))
      return;
  }
  if (loads)
    writeFragments(warp, op.results, fragment.role, matrix);
}

/// `which` is the letter of the matrix.
static void addFragmentMove(OpcodeTable &table, char which, StringRef form) {
  bool loads = which != 'd';
  auto fragmentOf = [=](const Instruction &op) {
    auto [m, n, k] = op.shape;
    return which > 'b'
               ? Fragment(op.type, m, n, Role::Accumulator, true)
               : Fragment(op.type, which == 'a' ? m : n, k, Role::Factor, true);
  };
  table
      .addPerWarp(
          Twine(loads ? "wmma.load." : "wmma.store.") + Twine(which) +
              ".sync.aligned.global|SHARED?.row|col." + form,
          loads ? "fragment = address u?" : "address fragment u?",
          [=](const Instruction &op) {
            size_t registers = fragmentOf(op).registers;
            return loads ? op.results.size() == registers
                         : op.sources.size() - 1 - registers <= 1;
          },
          [=](WholeWarp warp, const Instruction &op) {
            moveFragment(warp, op, fragmentOf(op),
                         op.transposes != (which == 'b'));
          })
      .ordersMemory = true;
}

static void addWmma(OpcodeTable &table) {
  std::string deep = "m16n16k16|m8n32k16|m32n8k16.";
  for (char which : {'a', 'b', 'c', 'd'}) {
    bool isFactor = which <= 'b';
    addFragmentMove(table, which,
                    deep + (isFactor ? "f16|bf16|s8|u8" : "f16|f32|s32"));
    addFragmentMove(table, which, isFactor ? "m16n16k8.tf32" : "m16n16k8.f32");
    addFragmentMove(table, which, "m8n8k4.f64");
  }
  auto row = [&](const Twine &form) {
    addProduct(table, "wmma.mma.sync.aligned.row|col.row|col." + form,
               /*isWmma=*/true);
  };
  row(deep + "f16|f32.f16|f32");
  row(deep + "f32.bf16.bf16.f32");
  row(deep + "s32.s8|u8.s8|u8.s32.satfinite?");
  row("m16n16k8.f32.tf32.tf32.f32");
  row("m8n8k4.rn?.f64.f64.f64.f64");
}

void addMatrixOpcodes(OpcodeTable &table) {
  addTileMoves(table);
  addMma(table);
  addWmma(table);
}

} // namespace lanefuzz::ptx
