// The rows of MFMA and WMMA, and of the loads that transpose their operands.

#include "exec/amdgpu/LaneMemory.h"
#include "exec/amdgpu/Syntax.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Element = MatrixForm::Element;
using enum MatrixForm::Element;
using enum MatrixForm::Kind;

int64_t takeMatrixModifiers(const MatrixForm &form, Statement &statement) {
  auto take = [&](StringRef name) -> uint8_t {
    return parseModifierValue(statement.take(name).value_or("0")).value_or(0);
  };
  MatrixModifiers modifiers{};
  if (form.kind == Wmma) {
    modifiers.negLo = take("neg_lo");
    modifiers.negHi = take("neg_hi");
    modifiers.opSel = take("op_sel");
    modifiers.clamp = form.d == I32 && statement.take("clamp");
  } else if (form.a == F64) {
    modifiers.negLo = modifiers.negHi = take("neg");
    modifiers.negHi &= 3;
  } else {
    modifiers.cbsz = take("cbsz");
    modifiers.abid = take("abid");
    modifiers.blgp = take("blgp");
    modifiers.opSel = take("op_sel");
    modifiers.opSelHi = take("op_sel_hi");
  }
  return std::bit_cast<int64_t>(modifiers);
}

MatrixModifiers modifiersOf(const Operation &operation) {
  return std::bit_cast<MatrixModifiers>(operation.immediate);
}

MatrixForm formOf(const Operation &operation) {
  MatrixForm form = operation.opcode->matrix;
  if (form.a == Chosen) {
    MatrixModifiers modifiers = modifiersOf(operation);
    form.a = std::min(Element(modifiers.cbsz), Chosen);
    form.b = std::min(Element(modifiers.blgp), Chosen);
  }
  return form;
}

static StringRef nameOf(Element element) {
  static constexpr StringLiteral names[] = {
      "fp8",  "bf8",  "fp6", "bf6", "fp4", "f8f6f4", "f16",
      "bf16", "xf32", "f32", "f64", "i4",  "i8",     "i32"};
  return names[unsigned(element)];
}

static Element accumulatorOf(Element input) {
  return input == F64 ? F64 : input == I8 || input == I4 ? I32 : F32;
}

/// Such as v_mfma_f32_32x32x8.
static std::string stemOf(StringRef family, StringRef result,
                          const MatrixForm &form) {
  return formatv("v_{0}_{1}_{2}x{2}x{3}", family, result, unsigned(form.size),
                 unsigned(form.depth));
}

/// The end of a mnemonic from gfx942 on, such as _2b_f16 or _fp8_bf8.
static std::string suffixOf(const MatrixForm &form) {
  std::string suffix;
  if (form.blocks > 1)
    suffix = formatv("_{0}b", unsigned(form.blocks));
  if (form.kind == Wmma && form.d == I32)
    return form.a == I8 ? "_iu8" : "_iu4";
  suffix += "_" + nameOf(form.a).str();
  return form.a <= Bf8 ? suffix + "_" + nameOf(form.b).str() : suffix;
}

static Opcode &addRow(OpcodeTable &table, std::string names,
                      const MatrixForm &form, unsigned sources = 3,
                      unsigned traits = 0) {
  Opcode &opcode = table.emplace_back(
      special(std::move(names), 1, sources, multiplyMatrices, {}, traits));
  opcode.matrix = form;
  // The type says only how to read a constant.
  if (form.c != I32)
    opcode.sources[2] = {Type::Kind::Float, uint8_t(form.c == F64 ? 64 : 32)};
  return opcode;
}

/// Calls `add` with the form, and for an 8-bit float with all four pairs of
/// formats.
static void forEachPair(MatrixForm form, function_ref<void(MatrixForm)> add) {
  if (form.a != Fp8)
    return add(form);
  for (Element a : {Fp8, Bf8})
    for (Element b : {Fp8, Bf8}) {
      form.a = a;
      form.b = b;
      add(form);
    }
}

namespace {

struct MfmaShape {
  Element input;
  uint8_t size, depth, blocks;
  /// How the mnemonic ends on gfx90a, if that has it.
  const char *oldSuffix = nullptr;
  bool isOldOnly = false;
};

} // namespace

static constexpr MfmaShape mfmaShapes[] = {
    {F32, 32, 1, 2, "f32"},
    {F32, 16, 1, 4, "f32"},
    {F32, 4, 1, 16, "f32"},
    {F32, 32, 2, 1, "f32"},
    {F32, 16, 4, 1, "f32"},
    {Xf32, 32, 4, 1},
    {Xf32, 16, 8, 1},
    {F64, 16, 4, 1, "f64"},
    {F64, 4, 4, 4, "f64"},

    {F16, 32, 4, 2, "f16"},
    {F16, 16, 4, 4, "f16"},
    {F16, 4, 4, 16, "f16"},
    {F16, 32, 8, 1, "f16"},
    {F16, 16, 16, 1, "f16"},
    {F16, 32, 16, 1},
    {F16, 16, 32, 1},

    {Bf16, 32, 2, 2, "bf16", true},
    {Bf16, 16, 2, 4, "bf16", true},
    {Bf16, 4, 2, 16, "bf16", true},
    {Bf16, 32, 4, 1, "bf16", true},
    {Bf16, 16, 8, 1, "bf16", true},
    {Bf16, 32, 4, 2, "bf16_1k"},
    {Bf16, 16, 4, 4, "bf16_1k"},
    {Bf16, 4, 4, 16, "bf16_1k"},
    {Bf16, 32, 8, 1, "bf16_1k"},
    {Bf16, 16, 16, 1, "bf16_1k"},
    {Bf16, 32, 16, 1},
    {Bf16, 16, 32, 1},

    {I8, 32, 4, 2, "i8"},
    {I8, 16, 4, 4, "i8"},
    {I8, 4, 4, 16, "i8"},
    {I8, 32, 8, 1, "i8", true},
    {I8, 16, 16, 1, "i8", true},
    {I8, 32, 16, 1},
    {I8, 16, 32, 1},
    {I8, 32, 32, 1},
    {I8, 16, 64, 1},

    {Fp8, 32, 16, 1},
    {Fp8, 16, 32, 1},
    {Chosen, 32, 64, 1},
    {Chosen, 16, 128, 1},
};

static void addMfma(OpcodeTable &table, const MfmaShape &shape) {
  Element input = shape.input, sum = accumulatorOf(input);
  forEachPair(
      {Mfma, shape.size, shape.depth, shape.blocks, input, input, sum, sum},
      [&](MatrixForm form) {
        std::string stem = stemOf("mfma", nameOf(sum), form);
        std::string names = shape.isOldOnly ? "" : stem + suffixOf(form);
        if (shape.oldSuffix)
          names += (shape.isOldOnly ? "" : " ") + stem + shape.oldSuffix;
        addRow(table, names, form);
        // The last two sources are the scales of A and B.
        if (input == Chosen)
          addRow(table, stemOf("mfma_scale", "f32", form) + suffixOf(form),
                 form, 5);
      });
}

/// The third source says where the elements of A belong.
static void addSparseMfma(OpcodeTable &table, Element input, uint8_t size,
                          uint8_t depth) {
  Element sum = accumulatorOf(input);
  forEachPair({SparseMfma, size, depth, 1, input, input, sum, sum},
              [&](MatrixForm form) {
                addRow(table,
                       stemOf("smfmac", nameOf(sum), form) + suffixOf(form),
                       form, 4, Opcode::ReadsResult);
              });
}

static void addWmma(OpcodeTable &table, Element input, uint8_t depth, Element c,
                    Element d) {
  std::string result = (nameOf(d) + (c == d ? "" : nameOf(c))).str();
  forEachPair({Wmma, 16, depth, 1, input, input, c, d}, [&](MatrixForm form) {
    addRow(table, stemOf("wmma", result, form) + suffixOf(form), form)
        .ignoredModifiers = "matrix_a_reuse matrix_b_reuse";
  });
}

namespace {

/// Which element of which lane's data a transposing load gives to a lane.
struct Source {
  unsigned lane, element;
};

} // namespace

/// The data of `Width` lanes, one after another, are the rows of a matrix with
/// `Width` columns. Each lane gets a column.
template <unsigned Width>
static Source byColumn(unsigned lane, unsigned element, unsigned elements) {
  unsigned position = element * Width + lane % Width;
  return {lane / Width * Width + position / elements, position % elements};
}

/// As above, but with two matrices that alternate in fours of 16 lanes.
static Source byColumnInFours(unsigned lane, unsigned element, unsigned) {
  return {lane / 16 * 16 + (lane & 8) / 2 + element / 4 * 8 + element % 4,
          lane % 8};
}

template <unsigned Bits, Source (*SourceOf)(unsigned, unsigned, unsigned)>
static void loadTransposed(Wave &wave, const Operation &operation) {
  if (wave.exec() == 0)
    return;
  if (wave.exec() != wave.allLanes())
    return wave.end(LaunchResult::Status::Unsupported,
                    "the result is not defined with inactive lanes");
  loadLanes(wave, operation);

  constexpr unsigned perDword = 32 / Bits;
  unsigned dwords = operation.result.dwords;
  SmallVector<Wave::Register, 4> loaded;
  for (unsigned dword = 0; dword < dwords; ++dword)
    loaded.push_back(
        std::exchange(wave.vgpr(operation.result.index + dword), {}));
  for (unsigned element = 0; element < dwords * perDword; ++element) {
    Wave::Register &to = wave.vgpr(operation.result.index + element / perDword);
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      Source from = SourceOf(lane, element, dwords * perDword);
      uint32_t value = loaded[from.element / perDword][from.lane] >>
                       from.element % perDword * Bits;
      to[lane] |= (value & maskTrailingOnes<uint32_t>(Bits))
                  << element % perDword * Bits;
    }
  }
}

static void addTransposingLoads(OpcodeTable &table) {
  auto add = [&](StringRef name, uint8_t bytes, auto function) {
    addMemoryRow(table, "ds_", name,
                 {MemoryForm::Kind::Load, MemoryForm::Addressing::Ds, bytes}, 1,
                 1, function);
  };
  add("read_b64_tr_b16", 8, loadTransposed<16, byColumn<16>>);
  add("read_b64_tr_b8", 8, loadTransposed<8, byColumn<16>>);
  add("read_b64_tr_b4", 8, loadTransposed<4, byColumn<16>>);
  add("load_tr16_b128", 16, loadTransposed<16, byColumn<8>>);
  add("load_tr8_b64", 8, loadTransposed<8, byColumnInFours>);
}

void addMatrixOpcodes(OpcodeTable &table) {
  for (const MfmaShape &shape : mfmaShapes)
    addMfma(table, shape);
  for (Element input : {F16, Bf16, I8, Fp8}) {
    uint8_t depth = input == F16 || input == Bf16 ? 16 : 32;
    addSparseMfma(table, input, 32, depth);
    addSparseMfma(table, input, 16, 2 * depth);
  }

  for (uint8_t depth : {16, 32}) {
    for (Element input : {F16, Bf16}) {
      addWmma(table, input, depth, F32, F32);
      addWmma(table, input, depth, input, input);
    }
    addWmma(table, I4, depth, I32, I32);
  }
  addWmma(table, Bf16, 32, F32, Bf16);
  addWmma(table, F32, 4, F32, F32);
  for (uint8_t depth : {16, 64})
    addWmma(table, I8, depth, I32, I32);
  for (uint8_t depth : {16, 64, 128})
    addWmma(table, Fp8, depth, F32, F32);
  for (uint8_t depth : {64, 128})
    addWmma(table, Fp8, depth, F16, F16);

  addTransposingLoads(table);
}

} // namespace lanefuzz::gcn
