// The rows of the table of operations.

#include "ir/OpTable.h"

#include "ir/Ports.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

using Rows = std::vector<OpRow>;
using Encoding = Immediate::Encoding;
using enum Slot;

static bool anyType(Type, Type) { return true; }

static bool integers(Type t, Type u) {
  return getElementTypeOrSelf(t).isIntOrIndex() &&
         getElementTypeOrSelf(u).isIntOrIndex();
}

static bool widens(Type t, Type u) {
  return integers(t, u) && elementBits(t) < elementBits(u);
}

static bool narrows(Type t, Type u) { return widens(u, t); }

static bool toOrFromIndex(Type t, Type u) {
  return getElementTypeOrSelf(t).isIndex() != getElementTypeOrSelf(u).isIndex();
}

static bool sameWidth(Type t, Type u) {
  return elementBits(t) == elementBits(u);
}

/// The scalars that cross-lane operations move, as bits.
static bool movedScalar(Type t, Type) {
  return t.isInteger(16) || t.isInteger(32) || t.isInteger(64) || t.isF16() ||
         t.isF32();
}

/// Also vectors that fill one register.
static bool movedValue(Type t, Type u) {
  return movedScalar(getElementTypeOrSelf(t), u) &&
         (!isa<VectorType>(t) || elementBits(t) * elementCount(t) == 32);
}

static bool gfx9(const Target &target) { return target.generation == 9; }
static bool gfx10Plus(const Target &target) { return target.generation >= 10; }
static bool wave32(const Target &target) { return target.waveSize == 32; }

static Immediate fixed(StringRef attribute, Encoding encoding, auto value) {
  return {attribute, encoding, int64_t(value), int64_t(value)};
}

static void addArithRows(Rows &rows) {
  rows.push_back({"arith.constant", "", Category::Constant});

  auto binary = [&](StringRef name, Precondition right = Precondition::None,
                    std::vector<Slot> results = {T}) {
    rows.push_back({name,
                    "",
                    Category::Scalar,
                    integers,
                    {{T}, {T, right}},
                    std::move(results)});
  };
  for (StringRef name : {"arith.addi", "arith.subi", "arith.muli", "arith.andi",
                         "arith.ori", "arith.xori", "arith.minsi",
                         "arith.minui", "arith.maxsi", "arith.maxui"})
    binary(name);
  for (StringRef name : {"arith.shli", "arith.shrui", "arith.shrsi"})
    binary(name, Precondition::ShiftAmount);
  for (StringRef name : {"arith.divui", "arith.ceildivui", "arith.remui"})
    binary(name, Precondition::Divisor);
  for (StringRef name :
       {"arith.divsi", "arith.ceildivsi", "arith.floordivsi", "arith.remsi"})
    binary(name, Precondition::SignedDivisor);
  binary("arith.addui_extended", Precondition::None, {T, I1});
  binary("arith.mului_extended", Precondition::None, {T, T});
  binary("arith.mulsi_extended", Precondition::None, {T, T});
  binary("arith.cmpi", Precondition::None, {I1});
  rows.back().immediates = {{"predicate", Encoding::I64, 0, 9}};

  rows.push_back(
      {"arith.select", "", Category::Scalar, anyType, {{I1}, {T}, {T}}, {T}});

  auto conversion = [&](StringRef name, bool (*hasTypes)(Type, Type)) {
    rows.push_back({name, "", Category::Scalar, hasTypes, {{T}}, {U}});
  };
  conversion("arith.extui", widens);
  conversion("arith.extsi", widens);
  conversion("arith.trunci", narrows);
  conversion("arith.bitcast", sameWidth);
  conversion("arith.index_cast", toOrFromIndex);
  conversion("arith.index_castui", toOrFromIndex);
}

namespace {

/// One way for DPP to choose the source lane.
struct DppPattern {
  StringRef name;
  /// Nothing if `amdgpu.dpp` cannot express it.
  std::optional<amdgpu::DPPPerm> kind;
  int64_t firstControl, lastControl;
  bool (*onTarget)(const Target &) = nullptr;
  /// The rows for which no source lane is documented, as a row mask.
  int64_t undocumentedRows = 0;
};

} // namespace

static const DppPattern dppPatterns[] = {
    {"quad_perm", amdgpu::DPPPerm::quad_perm, 0x000, 0x0ff},
    {"row_shl", amdgpu::DPPPerm::row_shl, 0x101, 0x10f},
    {"row_shr", amdgpu::DPPPerm::row_shr, 0x111, 0x11f},
    {"row_ror", amdgpu::DPPPerm::row_ror, 0x121, 0x12f},
    {"wave_shl", amdgpu::DPPPerm::wave_shl, 0x130, 0x130, gfx9},
    {"wave_rol", amdgpu::DPPPerm::wave_rol, 0x134, 0x134, gfx9},
    {"wave_shr", amdgpu::DPPPerm::wave_shr, 0x138, 0x138, gfx9},
    {"wave_ror", amdgpu::DPPPerm::wave_ror, 0x13c, 0x13c, gfx9},
    {"row_mirror", amdgpu::DPPPerm::row_mirror, 0x140, 0x140},
    {"row_half_mirror", amdgpu::DPPPerm::row_half_mirror, 0x141, 0x141},
    {"row_bcast_15", amdgpu::DPPPerm::row_bcast_15, 0x142, 0x142, gfx9, 0x1},
    {"row_bcast_31", amdgpu::DPPPerm::row_bcast_31, 0x143, 0x143, gfx9, 0x3},
    {"row_share", std::nullopt, 0x150, 0x15f},
    {"row_xmask", std::nullopt, 0x160, 0x16f, gfx10Plus},
};

/// `names` are those of the row mask, the bank mask and bound_ctrl.
static OpRow dppRow(StringRef opName, const DppPattern &pattern,
                    std::vector<Immediate> immediates,
                    const std::array<StringRef, 3> &names) {
  Immediate rowMask = {names[0], Encoding::I32, 0, 15,
                       15 & ~pattern.undocumentedRows};
  immediates.insert(immediates.end(), {rowMask,
                                       {names[1], Encoding::I32, 0, 15, 15},
                                       {names[2], Encoding::I1, 0, 1}});
  auto mayBeDisputed = [rowMask, &pattern](const Circumstances &where,
                                           Operation *op) {
    return (gfx9(where.target) && !where.wholeWaveActive) ||
           (rowMask.read(op).value_or(0) & pattern.undocumentedRows);
  };
  return {opName,       pattern.name, Category::CrossLane,   movedValue,
          {{T}, {T}},   {T},          std::move(immediates), pattern.onTarget,
          mayBeDisputed};
}

static void addDppRows(Rows &rows) {
  for (const DppPattern &pattern : dppPatterns) {
    if (!pattern.kind)
      continue;
    std::vector immediates = {fixed("kind", Encoding::DppKind, *pattern.kind)};
    if (pattern.kind == amdgpu::DPPPerm::quad_perm)
      immediates.push_back({"permArgument", Encoding::QuadSelectors, 0, 255});
    else if (pattern.firstControl != pattern.lastControl)
      immediates.push_back({"permArgument", Encoding::I32, 1, 15});
    rows.push_back(dppRow("amdgpu.dpp", pattern, immediates,
                          {"row_mask", "bank_mask", "bound_ctrl"}));
  }
  for (const DppPattern &pattern : dppPatterns)
    rows.push_back(dppRow(
        "rocdl.update.dpp", pattern,
        {{"dppCtrl", Encoding::I32, pattern.firstControl, pattern.lastControl}},
        {"rowMask", "bankMask", "boundCtrl"}));
}

static void addBallotRows(Rows &rows) {
  auto ballot = [&](StringRef variant, bool (*hasTypes)(Type, Type),
                    bool (*onTarget)(const Target &)) {
    rows.push_back(
        {"rocdl.ballot", variant, Category::CrossLane, hasTypes, {{I1}}, {T}});
    rows.back().onTarget = onTarget;
    rows.back().uniformResult = true;
  };
  ballot("i64", [](Type t, Type) { return t.isInteger(64); }, nullptr);
  // LLVM refuses a mask that is narrower than the wave, on purpose.
  ballot("i32", [](Type t, Type) { return t.isInteger(32); }, wave32);
}

static void addGpuRows(Rows &rows) {
  auto shuffle = [&](gpu::ShuffleMode mode, Precondition offset) {
    rows.push_back({"gpu.shuffle",
                    gpu::stringifyShuffleMode(mode),
                    Category::CrossLane,
                    movedScalar,
                    {{T}, {I32, offset}, {I32, Precondition::ShuffleWidth}},
                    {T, I1},
                    {fixed("mode", Encoding::ShuffleMode, mode)}});
  };
  shuffle(gpu::ShuffleMode::XOR, Precondition::SourceLane);
  shuffle(gpu::ShuffleMode::IDX, Precondition::SourceLane);
  shuffle(gpu::ShuffleMode::UP, Precondition::DistanceUp);
  shuffle(gpu::ShuffleMode::DOWN, Precondition::DistanceDown);

  rows.push_back({"gpu.lane_id", "", Category::Identity, anyType, {}, {Index}});
  rows.push_back(
      {"gpu.thread_id", "", Category::Identity, anyType, {}, {Index}});
  rows.back().immediates = {{"dimension", Encoding::Dimension, 0, 2, 0}};
}

ArrayRef<OpRow> opTable() {
  static const Rows table = [] {
    Rows rows;
    addDppRows(rows);
    addBallotRows(rows);
    addGpuRows(rows);
    addArithRows(rows);
    for (StringRef name : {"memref.load", "memref.store"})
      rows.push_back({name, "", Category::Memory});
    for (StringRef name : {"scf.if", "scf.for", "scf.while"})
      rows.push_back({name, "", Category::Control});
    return rows;
  }();
  return table;
}

ArrayRef<OpRow> rowsOf(StringRef opName) {
  auto isNamed = [&](const OpRow &row) { return row.opName == opName; };
  return opTable().drop_until(isNamed).take_while(isNamed);
}

const OpRow *findRow(Operation *op, const Target &target) {
  for (const OpRow &row : rowsOf(op->getName().getStringRef()))
    if (row.runsOn(target) && row.matchesImmediates(op) && row.matchesTypes(op))
      return &row;
  return nullptr;
}

std::string whyNoRow(Operation *op, const Target &target) {
  StringRef name = op->getName().getStringRef();
  if (rowsOf(name).empty())
    return llvm::formatv("the operation {0}", name);
  bool immediatesMatch = false;
  for (const OpRow &row : rowsOf(name)) {
    if (!row.matchesImmediates(op))
      continue;
    if (row.matchesTypes(op))
      return llvm::formatv("{0} on {1}", row.name(), target.name);
    immediatesMatch = true;
  }
  if (!immediatesMatch)
    return llvm::formatv("{0} with {1}", name, op->getAttrDictionary());
  return llvm::formatv("{0} of the type {1}", name,
                       FunctionType::get(op->getContext(),
                                         op->getOperandTypes(),
                                         op->getResultTypes()));
}

std::set<const OpRow *> rowsUsedBy(const Case &program) {
  std::set<const OpRow *> rows;
  program.function().walk([&](Operation *op) {
    if (const OpRow *row = findRow(op, *program.config.pipeline.target))
      rows.insert(row);
  });
  return rows;
}

bool isStructuredTerminator(Operation *op) {
  return isa<func::ReturnOp, scf::YieldOp, scf::ConditionOp>(op);
}

} // namespace lanefuzz
