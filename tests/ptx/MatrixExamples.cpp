// Examples of the matrix instructions. The test lays small integers out as the
// PTX ISA's figures say, and multiplies them itself.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Floats.h"
#include "support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

using Place = std::pair<unsigned, unsigned>;
/// The row and the column of a thread's nth element.
using Layout = std::function<Place(unsigned thread, unsigned nth)>;
using Element = std::function<int(unsigned row, unsigned column)>;

/// Writes a kernel's body. Its result is a checksum of each thread's registers.
class Writer {
public:
  explicit Writer(unsigned threads) : threads(threads) {}

  /// Declares `count` registers, and returns their list.
  std::string declare(unsigned count, unsigned bits) {
    std::string stem = "x" + utostr(names++) + "_";
    body += formatv(".reg .b{0} {1}<{2}>;", bits, stem, count);
    last.clear();
    for (unsigned index = 0; index < count; ++index)
      last.push_back(stem + utostr(index));
    return "{" + join(last, ", ") + "}";
  }

  /// Returns the name of a .global variable that holds the bytes.
  std::string constant(ArrayRef<uint8_t> bytes) {
    std::string name = "c" + utostr(names++);
    body += formatv(".global .align 32 .b8 {0}[{1}] = {{", name, bytes.size());
    body +=
        join(map_range(bytes, [](uint8_t byte) { return utostr(byte); }), ",") +
        "};";
    return name;
  }

  /// Gives each thread `count` elements in registers, and returns their list.
  std::string fragment(Type type, unsigned count, const Layout &layout,
                       const Element &element);
  /// `bytes` become the start of `tile`.
  void share(ArrayRef<uint8_t> bytes);
  /// Checks the registers that were declared last.
  Example finish(Type type, unsigned count, const Layout &layout,
                 const Element &element);

  std::string body;
  /// The registers that were declared last.
  std::vector<std::string> last;

private:
  const unsigned threads;
  unsigned names = 0;
};

} // namespace

static unsigned registerBits(Type type) {
  return std::max<unsigned>(type.bits, 32);
}

static void put(MutableArrayRef<uint8_t> bytes, size_t bit, Type type,
                int value) {
  uint64_t bits = type.isFloat() ? encodeFloat(type, value) : value;
  for (unsigned index = 0; index < type.bits; ++index, ++bit)
    bytes[bit / 8] |= (bits >> index & 1) << bit % 8;
}

static std::vector<uint8_t> pack(Type type, unsigned threads, unsigned count,
                                 const Layout &layout, const Element &element) {
  std::vector<uint8_t> bytes(threads * count * type.bits / 8);
  for (unsigned index = 0; index < threads * count; ++index)
    put(bytes, index * type.bits, type,
        std::apply(element, layout(index / count, index % count)));
  return bytes;
}

std::string Writer::fragment(Type type, unsigned count, const Layout &layout,
                             const Element &element) {
  std::string name = constant(pack(type, threads, count, layout, element));
  unsigned bits = registerBits(type);
  std::string list = declare(count * type.bits / bits, bits);
  body += formatv("mov.u64 %d1, {0}; mad.wide.u32 %d1, %t, {1}, %d1;", name,
                  count * type.bits / 8);
  for (auto [index, reg] : enumerate(last))
    body +=
        formatv("ld.global.b{0} {1}, [%d1+{2}];", bits, reg, index * bits / 8);
  return list;
}

void Writer::share(ArrayRef<uint8_t> bytes) {
  std::string name = constant(bytes);
  body += formatv("mov.u64 %d1, {0}; mad.wide.u32 %d1, %t, 16, %d1;"
                  "mov.u32 %r1, tile; mad.lo.s32 %r1, %t, 16, %r1;",
                  name);
  for (size_t at = 0; at < bytes.size(); at += 16 * threads)
    body += formatv("cp.async.cg.shared.global [%r1+{0}], [%d1+{0}], 16;", at);
  body += "cp.async.wait_all; bar.sync 0;";
}

Example Writer::finish(Type type, unsigned count, const Layout &layout,
                       const Element &element) {
  body += "mov.b64 %d0, 0;";
  for (const std::string &reg : last)
    body += formatv("cvt.u64.u{0} %d1, {1}; mad.lo.s64 %d0, %d0, 1000003, %d1;",
                    registerBits(type), reg);
  std::vector<uint8_t> bytes = pack(type, threads, count, layout, element);
  Values checksums(threads);
  for (size_t at = 0, size = registerBits(type) / 8; at < bytes.size();
       at += size) {
    uint64_t value = 0, &checksum = checksums[at * threads / bytes.size()];
    std::memcpy(&value, &bytes[at], size);
    checksum = checksum * 1000003 + value;
  }
  return {body, checksums};
}

/// From -2 to 2, where the type has them.
static Element smallIntegers(uint64_t seed, Type type) {
  return [=](unsigned row, unsigned column) {
    Random random({seed, row, column});
    return int(random.between(type.isFloat() || type.isSigned() ? -2 : 0,
                              type.bits == 1 ? 1 : 2));
  };
}

static Element product(const Element &a, const Element &b, const Element &c,
                       unsigned depth, int sign = 1) {
  return [=](unsigned row, unsigned column) {
    int sum = c(row, column);
    for (unsigned k = 0; k < depth; ++k)
      sum += sign * a(row, k) * b(k, column);
    return sum;
  };
}

static Place placeInAccumulator(unsigned thread, unsigned nth) {
  return {thread / 32 * 16 + thread % 32 / 4 + (nth & 2 ? 8 : 0),
          nth / 4 * 8 + thread % 4 * 2 + nth % 2};
}

/// For m16 and m64. `run` elements fill a register.
static Layout layoutOfA(unsigned run) {
  return [=](unsigned thread, unsigned nth) {
    return Place(thread / 32 * 16 + thread % 32 / 4 + (nth & run ? 8 : 0),
                 nth / (2 * run) * 4 * run + thread % 4 * run + nth % run);
  };
}

static Modifiers modifiersOf(StringRef mnemonic) {
  SmallVector<StringRef> words;
  mnemonic.split(words, '.');
  return decodeModifiers(words);
}

static Example mmaExample(StringRef shape, StringRef types) {
  std::string mnemonic =
      ("mma.sync.aligned." + shape + ".row.col." + types).str();
  Modifiers op = modifiersOf(mnemonic);
  auto [m, n, k] = op.shape;
  unsigned run = std::max(32 / op.types[1].bits, 1);
  Element a = smallIntegers(1, op.types[1]), b = smallIntegers(2, op.types[2]);
  Element c = smallIntegers(3, op.type);
  Writer writer(32);
  std::string sources =
      writer.fragment(op.types[1], m * k / 32, layoutOfA(run), a);
  sources += ", " + writer.fragment(
                        op.types[2], n * k / 32,
                        [=](unsigned lane, unsigned nth) {
                          return Place(nth / run * 4 * run + lane % 4 * run +
                                           nth % run,
                                       lane / 4);
                        },
                        b);
  sources +=
      ", " + writer.fragment(op.types[3], m * n / 32, placeInAccumulator, c);
  unsigned bits = registerBits(op.type);
  std::string results = writer.declare(m * n / 32 * op.type.bits / bits, bits);
  writer.body += formatv("{0} {1}, {2};", mnemonic, results, sources);
  return writer.finish(op.type, m * n / 32, placeInAccumulator,
                       product(a, b, c, k));
}

static Place placeInRows(unsigned thread, unsigned nth) {
  return {thread, nth};
}

/// A is in rows and B in columns, unless `isFlipped`. D goes through `tile`.
static Example wmmaExample(StringRef shape, StringRef factor,
                           StringRef accumulator, unsigned registersOfA,
                           unsigned registersOfB, bool isFlipped) {
  MatrixShape size = *MatrixShape::parse(shape);
  Type narrow = *Type::parse(factor), wide = *Type::parse(accumulator);
  unsigned count = size.m * size.n / 32, bits = registerBits(wide);
  Element a = smallIntegers(1, narrow), b = smallIntegers(2, narrow);
  Element c = smallIntegers(3, wide);
  StringRef orderOfA = isFlipped ? "col" : "row",
            orderOfB = isFlipped ? "row" : "col";
  Writer writer(32);
  auto load = [&](char which, StringRef order, StringRef type, unsigned rows,
                  unsigned columns, unsigned registers,
                  const Element &element) {
    Layout inColumns = [](unsigned line, unsigned nth) {
      return Place(nth, line);
    };
    std::string name = writer.constant(
        order == "row"
            ? pack(*Type::parse(type), rows, columns, placeInRows, element)
            : pack(*Type::parse(type), columns, rows, inColumns, element));
    std::string list = writer.declare(registers, bits);
    writer.body +=
        formatv("wmma.load.{0}.sync.aligned.{1}.{2}.global.{3} {4}, [{5}];",
                which, order, shape, type, list, name);
    return list;
  };
  std::string ofA =
      load('a', orderOfA, factor, size.m, size.k, registersOfA, a);
  std::string ofB =
      load('b', orderOfB, factor, size.k, size.n, registersOfB, b);
  std::string ofC = load('c', orderOfA, accumulator, size.m, size.n,
                         count * wide.bits / bits, c);
  std::string factors =
      factor == "f16" ? "" : formatv(".{0}.{0}", factor).str();
  writer.body += formatv(
      "wmma.mma.sync.aligned.{0}.{1}.{2}.{3}{4}.{3} {7}, {5}, {6}, {7};",
      orderOfA, orderOfB, shape, accumulator, factors, ofA, ofB, ofC);
  writer.body +=
      formatv("wmma.store.d.sync.aligned.row.{0}.shared.{1} [tile], {2}, {3};",
              shape, accumulator, ofC, 2 * size.n);
  // Each thread checks one row.
  unsigned row = 2 * size.n * wide.bits / 8;
  writer.body += formatv(
      "mov.u32 %r1, tile; rem.u32 %r2, %t, {0}; mad.lo.s32 %r1, %r2, {1}, %r1;",
      size.m, row);
  writer.declare(size.n * wide.bits / bits, bits);
  for (auto [index, reg] : enumerate(writer.last))
    writer.body +=
        formatv("ld.shared.b{0} {1}, [%r1+{2}];", bits, reg, index * bits / 8);
  return writer.finish(
      wide, size.n,
      [=](unsigned lane, unsigned nth) { return Place(lane % size.m, nth); },
      product(a, b, c, size.k));
}

/// Lays a factor of `rows` by k out at `start`, and returns its descriptor. The
/// swizzle pattern is `width` bytes wide, and 16 stands for none.
static uint64_t layOut(MutableArrayRef<uint8_t> memory, unsigned start,
                       Type type, unsigned rows, unsigned width,
                       bool isTransposed, const Element &element) {
  unsigned size = type.bits / 8, depth = 32 / size, atom = 8 * width;
  // The atoms of eight lines follow each other down, and then across.
  unsigned across = (isTransposed ? depth : rows) / 8 * atom;
  for (unsigned row = 0; row < rows; ++row) {
    for (unsigned k = 0; k < depth; ++k) {
      unsigned line = isTransposed ? k : row,
               byte = (isTransposed ? row : k) * size;
      unsigned piece = byte % width / 16 ^ line % 8 * width / 128;
      put(memory,
          8 * (start + byte / width * across + line * width + piece * 16 +
               byte % 16),
          type, element(row, k));
    }
  }
  bool swaps = isTransposed && width == 16;
  uint64_t mode = width == 16 ? 0 : width == 32 ? 3 : width == 64 ? 2 : 1;
  return start / 16 | (swaps ? atom : across) / 16 << 16 |
         uint64_t(swaps ? across : atom) / 16 << 32 | mode << 62;
}

static Example wgmmaExample(StringRef form, bool aIsShared, unsigned width,
                            bool isTransposed) {
  std::string mnemonic = "wgmma.mma_async.sync.aligned." + form.str();
  Modifiers op = modifiersOf(mnemonic);
  auto [m, n, k] = op.shape;
  Type narrow = op.types[1];
  Element a = smallIntegers(1, narrow), b = smallIntegers(2, op.types[2]);
  Element c = smallIntegers(3, op.type);
  Writer writer(128);
  std::vector<uint8_t> memory(aIsShared ? 6144 : 2048);
  uint64_t ofB =
      layOut(memory, 0, op.types[2], n, width, isTransposed,
             [&](unsigned column, unsigned at) { return b(at, column); });
  std::string ofA = aIsShared ? "0x" + utohexstr(layOut(memory, 2048, narrow, m,
                                                        width, isTransposed, a))
                              : writer.fragment(narrow, k / 2,
                                                layoutOfA(32 / narrow.bits), a);
  writer.share(memory);
  std::string results = writer.fragment(op.type, n / 2, placeInAccumulator, c);
  std::string extras = narrow.isFloat() ? ", 1, -1" : "";
  for (unsigned factor = !aIsShared; narrow.bits == 16 && factor < 2; ++factor)
    extras += isTransposed ? ", 1" : ", 0";
  writer.body += formatv(
      "wgmma.fence.sync.aligned; {0} {1}, {2}, {3:x}, 1{4};"
      "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;",
      mnemonic, results, ofA, ofB, extras);
  return writer.finish(op.type, n / 2, placeInAccumulator,
                       product(a, b, c, k, narrow.isFloat() ? -1 : 1));
}

/// Thread t names the 16 bytes at 16t, which are row t%8 of matrix t/8.
static void addTileExamples(Examples &examples) {
  constexpr Type b16{Type::Bits, 16};
  Element numbered = [](unsigned row, unsigned column) {
    return row * 8 + column;
  };
  Layout plain = [](unsigned lane, unsigned nth) {
    return Place(nth / 2 * 8 + lane / 4, lane % 4 * 2 + nth % 2);
  };
  Layout transposed = [](unsigned lane, unsigned nth) {
    return Place(nth / 2 * 8 + lane % 4 * 2 + nth % 2, lane / 4);
  };
  for (StringRef trans : {"", ".trans"}) {
    const Layout &layout = trans.empty() ? plain : transposed;
    Writer loads(32), stores(32);
    loads.share(pack(b16, 32, 8, placeInRows, numbered));
    std::string list = loads.declare(2, 32);
    loads.body += formatv(
        "ldmatrix.sync.aligned.m8n8.x2{0}.shared.b16 {1}, [%r1];", trans, list);
    examples.push_back(loads.finish(b16, 4, layout, numbered));

    list = stores.fragment(b16, 8, layout, numbered);
    std::string row = stores.declare(4, 32);
    stores.body +=
        formatv("mov.u32 %r1, tile; mad.lo.s32 %r1, %t, 16, %r1;"
                "stmatrix.sync.aligned.m8n8.x4{0}.shared.b16 [%r1], {1};"
                "ld.shared.v4.b32 {2}, [%r1];",
                trans, list, row);
    examples.push_back(stores.finish(b16, 8, placeInRows, numbered));
  }
  Writer moves(32);
  moves.fragment(b16, 2, plain, numbered);
  moves.body +=
      formatv("movmatrix.sync.aligned.m8n8.trans.b16 {0}, {0};", moves.last[0]);
  examples.push_back(moves.finish(b16, 2, transposed, numbered));
}

Examples matrixExamples() {
  Examples examples = {
      mmaExample("m16n8k16", "f32.f16.f16.f32"),
      mmaExample("m16n8k8", "f16.f16.f16.f16"),
      mmaExample("m16n8k16", "f32.bf16.bf16.f32"),
      mmaExample("m16n8k8", "f32.tf32.tf32.f32"),
      mmaExample("m16n8k32", "f32.e4m3.e5m2.f32"),
      mmaExample("m8n8k4", "f64.f64.f64.f64"),
      mmaExample("m16n8k8", "f64.f64.f64.f64"),
      mmaExample("m16n8k32", "s32.s8.u8.s32"),
      mmaExample("m8n8k16", "s32.u8.s8.s32"),
      mmaExample("m16n8k64", "s32.s4.u4.s32"),
      mmaExample("m16n8k128", "s32.b1.b1.s32.and.popc"),
      wmmaExample("m16n16k16", "f16", "f32", 8, 8, false),
      wmmaExample("m32n8k16", "f16", "f16", 8, 8, true),
      wmmaExample("m8n32k16", "bf16", "f32", 2, 8, true),
      wmmaExample("m32n8k16", "s8", "s32", 4, 1, false),
      wmmaExample("m16n16k8", "tf32", "f32", 4, 4, false),
      wmmaExample("m8n8k4", "f64", "f64", 1, 1, true),
      wgmmaExample("m64n16k16.f32.f16.f16", true, 16, true),
      wgmmaExample("m64n16k16.f16.f16.f16", true, 128, true),
      wgmmaExample("m64n64k16.f32.bf16.bf16", false, 32, true),
      wgmmaExample("m64n16k16.f32.f16.f16", false, 128, false),
  };
  for (StringRef form : {"m64n8k8.f32.tf32.tf32", "m64n16k32.f32.e4m3.e5m2",
                         "m64n8k32.s32.s8.u8"}) {
    examples.push_back(wgmmaExample(form, true, 64, false));
    examples.push_back(wgmmaExample(form, false, 16, false));
  }
  addTileExamples(examples);
  return examples;
}

} // namespace lanefuzz::ptx
