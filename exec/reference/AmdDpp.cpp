// Reads the MLIR operations of DPP.

#include "exec/reference/Semantics.h"
#include "exec/reference/core/AmdLanes.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"

using namespace mlir;

namespace lanefuzz {

using Pattern = Dpp::Pattern;

static void moveByDpp(Step &step, const Dpp &dpp) {
  size_t operands = step.row.operands.size();
  moveLanes(step, step.in[operands - 1], operands == 2 ? step.in[0] : nullptr,
            [&](unsigned lane) {
              return routeDpp(dpp, step.target, step.active, int(lane));
            });
}

static Pattern patternOf(amdgpu::DPPPerm kind) {
  using enum amdgpu::DPPPerm;
  static const std::map<amdgpu::DPPPerm, Pattern> patterns = {
      {quad_perm, Pattern::QuadPerm},
      {row_shl, Pattern::RowShl},
      {row_shr, Pattern::RowShr},
      {row_ror, Pattern::RowRor},
      {wave_shl, Pattern::WaveShl},
      {wave_shr, Pattern::WaveShr},
      {wave_ror, Pattern::WaveRor},
      {wave_rol, Pattern::WaveRol},
      {row_mirror, Pattern::RowMirror},
      {row_half_mirror, Pattern::RowHalfMirror},
      {row_bcast_15, Pattern::RowBcast15},
      {row_bcast_31, Pattern::RowBcast31}};
  return patterns.at(kind);
}

static void amdgpuDpp(Step &step) {
  auto op = cast<amdgpu::DPPOp>(step.op);
  Dpp dpp = {patternOf(op.getKind()), 0, {}, op.getRowMask(), op.getBankMask(),
             op.getBoundCtrl()};
  Attribute argument = op.getPermArgumentAttr();
  if (auto amount = dyn_cast_or_null<IntegerAttr>(argument))
    dpp.amount = int(amount.getInt());
  if (dpp.pattern == Pattern::QuadPerm)
    for (auto [selector, given] :
         llvm::zip(dpp.selectors,
                   cast<ArrayAttr>(argument).getAsValueRange<IntegerAttr>()))
      selector = int(given.getZExtValue());
  moveByDpp(step, dpp);
}

static void updateDpp(Step &step) {
  SmallVector<int64_t> immediates = step.immediates();
  moveByDpp(step, Dpp::ofControl(int(immediates[0]), immediates[1],
                                 immediates[2], immediates[3]));
}

void addAmdEvaluators(EvaluatorTable &evaluators) {
  evaluators["amdgpu.dpp"] = amdgpuDpp;
  for (StringRef name :
       {"rocdl.update.dpp", "llvm.amdgcn.update.dpp", "llvm.amdgcn.mov.dpp"})
    evaluators[name] = updateDpp;
}

} // namespace lanefuzz
