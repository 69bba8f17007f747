// Reads the intrinsics that multiply matrices across a wave: MFMA, WMMA and
// `mma`. They differ in which lane holds which element.

#include "exec/reference/kernel/Access.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz::kernelref {
namespace {

/// An element that a lane holds, by its number among the lane's.
struct LaneElement {
  unsigned lane, item;
};

/// Several products can run side by side, each in a block.
using Placement =
    function_ref<LaneElement(unsigned block, unsigned row, unsigned column)>;

struct Product {
  unsigned blocks, m, n, k;
  /// The operands that hold each matrix.
  ArrayRef<Values> a, b, c;
  /// Of the factors. Null for signed bytes.
  const Format *format;
};

} // namespace

/// What each lane holds in these operands, cut into elements of `width` bits.
static std::vector<SmallVector<Scalar, 16>>
itemsOf(Step &step, ArrayRef<Values> operands, unsigned width) {
  Layouts &layouts = step.execution.layouts;
  std::vector<SmallVector<Scalar, 16>> items(step.active.size());
  for (Values operand : operands) {
    SmallVector<Byte, 32> bytes(operand.layout->storeSize);
    for (unsigned lane : step.active) {
      layouts.pack(operand, lane, bytes);
      for (unsigned at = 0; at < bytes.size(); at += width / 8)
        items[lane].push_back(
            layouts.join(ArrayRef(bytes).slice(at, width / 8)));
    }
  }
  return items;
}

static bool hasWholeWave(Step &step) {
  if (step.active.size() < step.execution.target.waveSize)
    step.undefined("needs every lane of the wave");
  return !step.execution.isStopped();
}

/// `inA` takes a row and k, `inB` a column and k.
static void multiply(Step &step, const Product &product, Placement inA,
                     Placement inB, Placement inC) {
  if (!hasWholeWave(step))
    return;
  unsigned factorWidth = product.format ? widthOf(*product.format) : 8,
           width = step.out.width();
  auto a = itemsOf(step, product.a, factorWidth),
       b = itemsOf(step, product.b, factorWidth),
       c = itemsOf(step, product.c, width);
  const Format &format =
      width == 64 ? APFloat::IEEEdouble() : APFloat::IEEEsingle();
  auto asReals = [&](const auto &items) {
    std::vector<std::vector<Real>> reals(items.size());
    for (unsigned lane = 0; product.format && lane < items.size(); ++lane)
      for (const Scalar &item : items[lane])
        reals[lane].emplace_back(item, *product.format);
    return reals;
  };
  auto realA = asReals(a), realB = asReals(b);
  for (unsigned index = 0; index < product.blocks * product.m * product.n;
       ++index) {
    unsigned column = index % product.n, row = index / product.n % product.m,
             block = index / product.n / product.m;
    LaneElement out = inC(block, row, column);
    Scalar start = c[out.lane][out.item];
    FloatSum sum;
    sum.add({start, format});
    for (unsigned k = 0; k < product.k; ++k) {
      LaneElement left = inA(block, row, k), right = inB(block, column, k);
      if (product.format) {
        sum.addProduct(realA[left.lane][left.item],
                       realB[right.lane][right.item]);
        continue;
      }
      const Scalar &x = a[left.lane][left.item], &y = b[right.lane][right.item];
      start =
          Scalar::exact(uint32_t(start.bits + int8_t(x.bits) * int8_t(y.bits)))
              .weakened(start.uncertainty, 32)
              .weakened(x.uncertainty, 32)
              .weakened(y.uncertainty, 32);
    }
    step.out[out.item][out.lane] = product.format ? sum.result(format) : start;
  }
}

/// Reads the sizes and the type of the factors from the step's name, in which
/// `pattern` has a group for each.
static std::optional<Product> productOf(Step &step, StringRef pattern) {
  SmallVector<StringRef, 5> groups;
  if (!Regex(pattern).match(step.name, &groups)) {
    step.unsupported();
    return std::nullopt;
  }
  Product product = {1};
  groups[1].getAsInteger(10, product.m);
  groups[2].getAsInteger(10, product.n);
  groups[3].getAsInteger(10, product.k);
  StringRef type = groups[4];
  product.format = type == "i8"     ? nullptr
                   : type == "f64"  ? &APFloat::IEEEdouble()
                   : type == "bf16" ? &APFloat::BFloat()
                   : type == "f32"  ? &APFloat::IEEEsingle()
                                    : &APFloat::IEEEhalf();
  product.a = step.in[0];
  product.b = step.in[1];
  product.c = step.in[2];
  return product;
}

static void mfma(Step &step) {
  std::optional<Product> product = productOf(
      step,
      R"(^amdgcn\.mfma\.[fi]..\.([0-9]+)x([0-9]+)x([0-9]+)\.?(f16|bf16|f32|f64|i8)(\.1k)?$)");
  if (!product)
    return;
  unsigned m = product->m, n = product->n;
  bool isDouble = step.out.width() == 64;
  if (step.immediate(3) || step.immediate(4) || step.immediate(5) ||
      (isDouble && m == 4))
    return step.unsupported("broadcasts or permutes its operands");
  unsigned blocks = product->blocks = step.out.parts() * maxLanes / (m * n);
  unsigned perLane = product->k * m * blocks / maxLanes;
  auto inFactor = [&](unsigned block, unsigned line, unsigned k) {
    return LaneElement{line + m * (block + blocks * (k / perLane)),
                       k % perLane};
  };
  // A lane holds runs of rows of one column. Lanes take the columns, then the
  // next runs, then the next blocks.
  unsigned run = isDouble ? 1 : 4;
  unsigned runsAcross = std::min(maxLanes / n, m / run),
           blocksAcross = maxLanes / n / runsAcross;
  multiply(step, *product, inFactor, inFactor,
           [&](unsigned block, unsigned row, unsigned column) {
             unsigned runsInLane = m / run / runsAcross;
             return LaneElement{
                 column + n * (row / run % runsAcross +
                               runsAcross * (block % blocksAcross)),
                 row % run + run * (row / run / runsAcross +
                                    runsInLane * (block / blocksAcross))};
           });
}

static void wmma(Step &step) {
  std::optional<Product> product =
      productOf(step, R"(^amdgcn\.wmma\.f32\.(16)x(16)x(16)\.(f16|bf16)$)");
  if (!product)
    return;
  unsigned perLane = step.in[0].parts(),
           rowsOfLanes = step.execution.target.waveSize / 16;
  // With all of k in each lane, every row of lanes must hold the same.
  bool isRepeated = perLane == 16;
  if (step.out.parts() * rowsOfLanes != 16 ||
      (!isRepeated && perLane * rowsOfLanes != 16))
    return step.unsupported("has types for another size of wave");
  auto inFactor = [&](unsigned, unsigned line, unsigned k) {
    return LaneElement{line + 16 * (k / perLane), k % perLane};
  };
  multiply(step, *product, inFactor, inFactor,
           [&](unsigned, unsigned row, unsigned column) {
             if (isRepeated)
               return LaneElement{column + 16 * (row % rowsOfLanes),
                                  row / rowsOfLanes};
             return LaneElement{column + 16 * (row / 8) +
                                    32 * (row % 8 / perLane),
                                row % perLane};
           });
  if (!isRepeated || step.execution.isStopped())
    return;
  Uncertainty uncertainty;
  for (Values factor : {step.in[0], step.in[1]}) {
    for (unsigned part = 0; part < perLane; ++part) {
      for (unsigned lane = 16; lane < step.active.size(); ++lane) {
        const Scalar &copy = factor[part][lane],
                     &first = factor[part][lane % 16];
        if (copy.bits != first.bits || copy.unknown != first.unknown)
          uncertainty.add({Cause::Choice});
      }
    }
  }
  weakenResult(step, uncertainty);
}

/// Four lanes share a row. Each holds pairs of neighbours, from tiles of 8
/// by 8.
static void mma(Step &step) {
  std::optional<Product> product = productOf(
      step, R"(^nvvm\.mma\.m(16)n(8)k(8|16)\.row\.col\.(bf16|f32\.f32)$)");
  if (!product)
    return;
  ArrayRef<Values> operands = step.in;
  product->a = operands.take_front(product->k / 4);
  product->b = operands.slice(product->k / 4, product->k / 8);
  product->c = operands.take_back(4);
  auto inTiles = [](unsigned tilesDown) {
    return [=](unsigned, unsigned row, unsigned column) {
      return LaneElement{row % 8 * 4 + column % 8 / 2,
                         column % 2 + 2 * (row / 8 + tilesDown * (column / 8))};
    };
  };
  multiply(step, *product, inTiles(2), inTiles(1), inTiles(2));
}

/// Eight lanes give the addresses of the rows of each tile.
static void loadTiles(Step &step) {
  if (!step.name.ends_with(".b16"))
    return step.unsupported();
  if (!hasWholeWave(step))
    return;
  bool transposes = step.name.contains(".trans");
  beginAccess(step);
  for (unsigned tile = 0; tile < step.out.parts(); ++tile) {
    std::array<std::array<Byte, 16>, 8> rows;
    for (unsigned row = 0; row < 8; ++row)
      if (!readMemory(step, 8 * tile + row, step.in[0][0][8 * tile + row],
                      {16, 16}, rows[row]))
        return;
    for (unsigned lane : step.active) {
      std::array<Byte, 4> bytes;
      for (unsigned index = 0; index < 4; ++index) {
        unsigned row = lane / 4, column = lane % 4 * 2 + index / 2;
        if (transposes)
          std::swap(row, column);
        bytes[index] = rows[row][2 * column + index % 2];
      }
      step.out[tile][lane] = step.execution.layouts.join(bytes);
    }
  }
}

void addMatrixIntrinsics(IntrinsicTable &table) {
  addIntrinsics(table, "",
                {{"amdgcn.mfma.*", mfma},
                 {"amdgcn.wmma.*", wmma},
                 {"nvvm.mma.*", mma},
                 {"nvvm.ldmatrix.sync.aligned.m8n8.*", loadTiles}});
}

} // namespace lanefuzz::kernelref
