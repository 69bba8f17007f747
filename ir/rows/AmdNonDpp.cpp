// The rows of AMD's cross-lane operations other than DPP16: through MLIR's
// operations where it has them, and as intrinsics.

#include "ir/WholeWave.h"
#include "ir/rows/Rows.h"

#include "llvm/IR/InstrTypes.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;
using enum Precondition;
using enum ChipFeature;

static bool isWaveMask(const Target &target, Type type) {
  return type.isInteger(target.waveSize);
}

static OpRow &add(Rows &rows, StringRef name, TypeRule types,
                  std::vector<OperandRule> operands, Slot result,
                  TargetRule onTarget = amd,
                  std::vector<Immediate> immediates = {}) {
  return rows.emplace_back(OpRow{name,
                                 "",
                                 Category::CrossLane,
                                 types,
                                 std::move(operands),
                                 {result},
                                 std::move(immediates),
                                 onTarget});
}

static void addPermlaneRows(Rows &rows) {
  auto permlane = [&](StringRef name, TypeRule types,
                      std::vector<OperandRule> selectors, TargetRule onTarget) {
    selectors.insert(selectors.begin(), {{T}, {T}});
    std::vector<Immediate> flags = {literal<1>(selectors.size(), 0, 1),
                                    literal<1>(selectors.size() + 1, 0, 1)};
    if (name.starts_with("rocdl."))
      flags = {{"fi", asInteger<1>, 0, 1},
               {"boundControl", asInteger<1>, 0, 1}};
    add(rows, name, types, selectors, T, onTarget, flags).mayBeDisputed =
        [](const OpContext &where, ArrayRef<int64_t> values) {
          bool fetchesInactive = values.front() == 1;
          return !where.wholeWaveActive && fetchesInactive;
        };
  };
  for (StringRef name : {"llvm.amdgcn.permlane16", "rocdl.permlanex16",
                         "llvm.amdgcn.permlanex16"})
    permlane(name, inRegisters, {{I32, Uniform}, {I32, Uniform}},
             chipsWith<Permlane16>);
  for (StringRef name :
       {"llvm.amdgcn.permlane16.var", "llvm.amdgcn.permlanex16.var"})
    permlane(name, integersOf<32>, {{I32}}, chipsWith<Permlane16Var>);

  add(rows, "llvm.amdgcn.permlane64", inRegisters, {{T}}, T,
      [](const Target &target) {
        return target.has(Permlane64) && target.waveSize == 64;
      })
      .mayBeDisputed = underDivergence;

  const struct {
    StringRef name, variant;
    int64_t length;
    TargetRule onTarget;
  } swaps[] = {{"rocdl.permlane16.swap", "16", 16, chipsWith<Permlane16Swap>},
               {"rocdl.permlane32.swap", "32", 32, chipsWith<Permlane32Swap>}};
  for (const auto &swap : swaps) {
    OpRow &row =
        add(rows, swap.name, anyType, {{I32}, {I32}}, I32Twice, swap.onTarget,
            {{"fi", asInteger<1>, 0, 1}, {"boundControl", asInteger<1>, 0, 1}});
    row.mayBeDisputed = underDivergence;
    row.becomes = ("llvm.amdgcn.permlane" + swap.variant + ".swap").str();
  }
  for (auto [name, variant, length, onTarget] : swaps) {
    OpRow &row = add(rows, "amdgpu.permlane_swap", repacked, {{T}}, T, onTarget,
                     {{"row_length", asInteger<32>, length, length},
                      {"fetch_inactive", asInteger<1>, 0, 1},
                      {"bound_ctrl", asInteger<1>, 0, 1}});
    row.variant = variant;
    row.mayBeDisputed = underDivergence;
  }
}

/// The immediates are a lane or a distance, and the width of a group of lanes.
static void addPermlaneShuffleRows(Rows &rows) {
  for (StringRef name :
       {"llvm.amdgcn.permlane.bcast", "llvm.amdgcn.permlane.up",
        "llvm.amdgcn.permlane.down", "llvm.amdgcn.permlane.xor"}) {
    OpRow &row =
        add(rows, name, anyType, {{I32}}, I32, chipsWith<PermlaneShuffles>,
            {literal<32>(1, 0, 31, 1), literal<32>(2, 1, 32, 32)});
    row.mayBeDisputed = underDivergence;
    row.allowsImmediates = [](const Target &, ArrayRef<int64_t> values) {
      return llvm::isPowerOf2_64(values[1]) && values[0] < values[1];
    };
  }
}

static void addDataShareRows(Rows &rows) {
  const struct {
    StringRef variant;
    int64_t first, last;
  } modes[] = {{"bitmode", 0, 0x7fff},
               {"quad", 0x8000, 0x80ff},
               {"rotate", 0xc000, 0xc7ff},
               {"fft", 0xe000, 0xe01f}};
  for (auto [variant, first, last] : modes) {
    OpRow &row = add(rows, "rocdl.ds_swizzle", anyType, {{I32}}, I32, amd,
                     {literal<32>(1, first, last)});
    row.variant = variant;
    row.becomes = "llvm.amdgcn.ds.swizzle";
  }
  add(rows, "amdgpu.swizzle_bitmode", repacked, {{T}}, T, amd,
      {{"and_mask", asInteger<32>, 0, 31, 31},
       {"or_mask", asInteger<32>, 0, 31, 0},
       {"xor_mask", asInteger<32>, 0, 31}});
  for (StringRef name : {"rocdl.ds_bpermute", "llvm.amdgcn.ds.bpermute",
                         "llvm.amdgcn.ds.permute"})
    add(rows, name, anyType, {{I32, LaneAddress}, {I32}}, I32).mayBeDisputed =
        name.ends_with("bpermute") ? underDivergence : nullptr;
  add(rows, "llvm.amdgcn.ds.bpermute.fi.b32", anyType,
      {{I32, LaneAddress}, {I32}}, I32, chipsWith<BpermuteFetchInactive>)
      .mayBeDisputed = underDivergence;
}

static void addSingleLaneRows(Rows &rows) {
  for (StringRef name : {"rocdl.readfirstlane", "llvm.amdgcn.readfirstlane"})
    add(rows, name, inRegisters, {{T}}, T).uniformResult = true;
  for (StringRef name : {"rocdl.readlane", "llvm.amdgcn.readlane"})
    add(rows, name, inRegisters, {{T}, {I32, UniformSourceLane}}, T)
        .uniformResult = true;
  add(rows, "llvm.amdgcn.writelane", inRegisters,
      {{T, Uniform}, {I32, UniformLane}, {T}}, T);
  add(rows, "llvm.amdgcn.wave.shuffle", oneRegister, {{T}, {I32, SourceLane}},
      T);

  for (StringRef name : {"rocdl.mbcnt.lo", "rocdl.mbcnt.hi"})
    add(rows, name, anyType, {{I32}, {I32}}, I32).becomes =
        ("llvm.amdgcn." + name.split('.').second).str();
  add(
      rows, "llvm.amdgcn.inverse.ballot",
      [](const Target &target, Type t, Type) { return isWaveMask(target, t); },
      {{T, Uniform}}, I1);
}

/// A comparison's immediate is one of LLVM's predicates.
static void addVoteRows(Rows &rows) {
  add(rows, "llvm.amdgcn.icmp",
      [](const Target &target, Type t, Type u) {
        return integersOf<16, 32, 64>(target, t, u) && isWaveMask(target, u);
      },
      {{T}, {T}}, U, amd,
      {literal<32>(2, llvm::CmpInst::FIRST_ICMP_PREDICATE,
                   llvm::CmpInst::LAST_ICMP_PREDICATE)})
      .uniformResult = true;
  add(rows, "llvm.amdgcn.fcmp",
      [](const Target &target, Type t, Type u) {
        return isa<Float16Type, Float32Type, Float64Type>(t) &&
               isWaveMask(target, u);
      },
      {{T}, {T}}, U, amd,
      {literal<32>(2, llvm::CmpInst::FCMP_OEQ, llvm::CmpInst::FCMP_UNE)})
      .uniformResult = true;
  add(rows, "llvm.amdgcn.wqm.vote", anyType, {{I1}}, I1);
  add(rows, "llvm.amdgcn.s.wqm", integersOf<32, 64>, {{T, Uniform}}, T)
      .uniformResult = true;
}

void addAmdLaneRows(Rows &rows) {
  add(rows, "llvm.amdgcn.mov.dpp8", oneRegister, {{T}}, T, chipsWith<Dpp8>,
      {literal<32>(1, 0, 0xffffff)});
  addPermlaneRows(rows);
  addPermlaneShuffleRows(rows);
  addDataShareRows(rows);
  addVoteRows(rows);
  addSingleLaneRows(rows);

  // The immediate chooses among the backend's strategies.
  for (StringRef name :
       {"llvm.amdgcn.wave.reduce.add", "llvm.amdgcn.wave.reduce.sub",
        "llvm.amdgcn.wave.reduce.and", "llvm.amdgcn.wave.reduce.or",
        "llvm.amdgcn.wave.reduce.xor", "llvm.amdgcn.wave.reduce.min",
        "llvm.amdgcn.wave.reduce.max", "llvm.amdgcn.wave.reduce.umin",
        "llvm.amdgcn.wave.reduce.umax"})
    add(rows, name, integersOf<32, 64>, {{T}}, T, amd, {literal<32>(1, 0, 2)})
        .uniformResult = true;
  for (StringRef name :
       {"llvm.amdgcn.wave.reduce.fadd", "llvm.amdgcn.wave.reduce.fsub",
        "llvm.amdgcn.wave.reduce.fmin", "llvm.amdgcn.wave.reduce.fmax"}) {
    OpRow &row =
        add(rows, name, [](const Target &, Type t, Type) { return t.isF32(); },
            {{T, Small}}, T, amd, {literal<32>(1, 0, 2)});
    row.uniformResult = true;
    // The sign of a difference of zero is not documented.
    if (name.ends_with("fsub"))
      row.mayBeDisputed = always;
  }

  for (auto [name, operands] :
       {std::pair(setInactiveName, 2), std::pair(wholeWaveName, 1)})
    add(rows, name, integersOf<32, 64>, std::vector<OperandRule>(operands, {T}),
        T)
        .category = Category::WholeWave;
}

} // namespace lanefuzz::rows
