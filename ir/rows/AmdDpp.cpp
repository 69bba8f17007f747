// The rows of DPP16 and of AMD's ballot.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

static constexpr TargetRule acrossRows = chipsWith<ChipFeature::DppAcrossRows>;

static bool wave32(const Target &target) {
  return amd(target) && target.waveSize == 32;
}

/// Four selectors. As a number they are its digits in base four.
static constexpr Encoding asQuadSelectors = {
    [](Builder &builder, int64_t value) -> Attribute {
      auto digit = [&](int place) { return int32_t(value >> 2 * place) & 3; };
      return builder.getI32ArrayAttr({digit(0), digit(1), digit(2), digit(3)});
    },
    [](Attribute attribute) -> int64_t {
      auto selectors = dyn_cast_or_null<ArrayAttr>(attribute);
      if (!selectors || selectors.size() != 4)
        return -1;
      int64_t value = 0;
      for (Attribute selector : llvm::reverse(selectors)) {
        int64_t digit = decodeInteger(selector);
        if (digit < 0 || digit > 3)
          return -1;
        value = value * 4 + digit;
      }
      return value;
    }};

namespace {

/// One way for DPP to choose the source lane.
struct DppPattern {
  StringRef name;
  /// Nothing if `amdgpu.dpp` cannot express it.
  std::optional<amdgpu::DPPPerm> kind;
  int64_t firstControl, lastControl;
  TargetRule onTarget = amd;
  /// The rows for which no source lane is documented, as a row mask.
  int64_t undocumentedRows = 0;
};

} // namespace

static const DppPattern dppPatterns[] = {
    {"quad_perm", amdgpu::DPPPerm::quad_perm, 0x000, 0x0ff},
    {"row_shl", amdgpu::DPPPerm::row_shl, 0x101, 0x10f},
    {"row_shr", amdgpu::DPPPerm::row_shr, 0x111, 0x11f},
    {"row_ror", amdgpu::DPPPerm::row_ror, 0x121, 0x12f},
    {"wave_shl", amdgpu::DPPPerm::wave_shl, 0x130, 0x130, acrossRows},
    {"wave_rol", amdgpu::DPPPerm::wave_rol, 0x134, 0x134, acrossRows},
    {"wave_shr", amdgpu::DPPPerm::wave_shr, 0x138, 0x138, acrossRows},
    {"wave_ror", amdgpu::DPPPerm::wave_ror, 0x13c, 0x13c, acrossRows},
    {"row_mirror", amdgpu::DPPPerm::row_mirror, 0x140, 0x140},
    {"row_half_mirror", amdgpu::DPPPerm::row_half_mirror, 0x141, 0x141},
    {"row_bcast_15", amdgpu::DPPPerm::row_bcast_15, 0x142, 0x142, acrossRows,
     0x1},
    {"row_bcast_31", amdgpu::DPPPerm::row_bcast_31, 0x143, 0x143, acrossRows,
     0x3},
    {"row_share", std::nullopt, 0x150, 0x15f},
    {"row_xmask", std::nullopt, 0x160, 0x16f,
     chipsWith<ChipFeature::DppRowXmask>},
};

/// `masks` are the row mask, the bank mask and bound_ctrl.
static OpRow dppRow(StringRef opName, TypeRule types, const DppPattern &pattern,
                    std::vector<Immediate> immediates,
                    std::array<Immediate, 3> masks) {
  masks[0].usual = 15 & ~pattern.undocumentedRows;
  masks[1].usual = 15;
  llvm::append_range(immediates, masks);
  auto mayBeDisputed = [&pattern](const OpContext &where,
                                  ArrayRef<int64_t> values) {
    return (!where.target.has(ChipFeature::DppFetchInactive) &&
            !where.wholeWaveActive) ||
           (values.take_back(3).front() & pattern.undocumentedRows);
  };
  return {opName,       pattern.name, Category::CrossLane,   types,
          {{T}, {T}},   {T},          std::move(immediates), pattern.onTarget,
          mayBeDisputed};
}

static std::array<Immediate, 3> masksNamed(StringRef row, StringRef bank,
                                           StringRef bound) {
  return {{{row, asInteger<32>, 0, 15},
           {bank, asInteger<32>, 0, 15},
           {bound, asInteger<1>, 0, 1}}};
}

/// The control is the operand at `first`, and the masks follow it.
static OpRow intrinsicDppRow(StringRef name, TypeRule types,
                             const DppPattern &pattern, unsigned first) {
  return dppRow(name, types, pattern,
                {literal<32>(first, pattern.firstControl, pattern.lastControl)},
                {literal<32>(first + 1, 0, 15), literal<32>(first + 2, 0, 15),
                 literal<1>(first + 3, 0, 1)});
}

static void addDppRows(Rows &rows) {
  for (const DppPattern &pattern : dppPatterns) {
    if (!pattern.kind)
      continue;
    std::vector immediates = {
        fixed<amdgpu::DPPPermAttr>("kind", *pattern.kind)};
    if (pattern.kind == amdgpu::DPPPerm::quad_perm)
      immediates.push_back({"permArgument", asQuadSelectors, 0, 255});
    else if (pattern.firstControl != pattern.lastControl)
      immediates.push_back({"permArgument", asInteger<32>, 1, 15});
    rows.push_back(dppRow("amdgpu.dpp", repacked, pattern, immediates,
                          masksNamed("row_mask", "bank_mask", "bound_ctrl")));
  }
  for (const DppPattern &pattern : dppPatterns)
    rows.push_back(dppRow(
        "rocdl.update.dpp", inRegisters, pattern,
        {{"dppCtrl", asInteger<32>, pattern.firstControl, pattern.lastControl}},
        masksNamed("rowMask", "bankMask", "boundCtrl")));
  for (const DppPattern &pattern : dppPatterns)
    rows.push_back(
        intrinsicDppRow("llvm.amdgcn.update.dpp", inRegisters, pattern, 2));

  // It has no `old`, so a lane that is not written is unspecified.
  for (const DppPattern &pattern : dppPatterns) {
    OpRow &row = rows.emplace_back(
        intrinsicDppRow("llvm.amdgcn.mov.dpp", integersOf<32, 64>, pattern, 1));
    row.operands.pop_back();
    row.immediates.back().usual = 1;
    row.mayBeDisputed = [withOld = row.mayBeDisputed](
                            const OpContext &where, ArrayRef<int64_t> values) {
      return withOld(where, values) || !values.drop_front().equals({15, 15, 1});
    };
  }
}

void addAmdRows(Rows &rows) {
  addDppRows(rows);
  auto ballot = [&](StringRef variant, TypeRule types, TargetRule onTarget) {
    rows.push_back(
        {"rocdl.ballot", variant, Category::CrossLane, types, {{I1}}, {T}});
    rows.back().onTarget = onTarget;
    rows.back().uniformResult = true;
    rows.back().becomes = "llvm.amdgcn.ballot";
  };
  ballot("i64", integersOf<64>, amd);
  // LLVM refuses a mask that is narrower than the wave, on purpose.
  ballot("i32", integersOf<32>, wave32);
}

} // namespace lanefuzz::rows
