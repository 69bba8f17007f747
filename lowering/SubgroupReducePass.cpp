// Runs MLIR's patterns for `gpu.subgroup_reduce`.

#include "lowering/SubgroupReducePass.h"

#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace lanefuzz {
namespace {

// MLIR reaches a pass's members through its base, and copies options itself.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
struct SubgroupReducePass : PassWrapper<SubgroupReducePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SubgroupReducePass)
  SubgroupReducePass() = default;
  SubgroupReducePass(const SubgroupReducePass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return reducePassName; }

  /// The sizes are those that `mlir-opt` assumes, whatever the target. Each
  /// dialect that the patterns create is in the table, and so is loaded.
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateGpuBreakDownSubgroupReducePatterns(patterns, 32, /*benefit=*/3);
    if (expands) {
      if (FailureOr<amdgpu::Chipset> chipset = amdgpu::Chipset::parse(chip);
          succeeded(chipset))
        for (auto populate :
             {populateGpuLowerSubgroupReduceToDPPPatterns,
              populateGpuLowerClusteredSubgroupReduceToDPPPatterns})
          populate(patterns, 64, *chipset, /*benefit=*/2);
      for (auto populate :
           {populateGpuLowerSubgroupReduceToShufflePatterns,
            populateGpuLowerClusteredSubgroupReduceToShufflePatterns})
        populate(patterns, 32, 32, /*benefit=*/1);
    }
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }

  Option<bool> expands{*this, "expand-to-shuffles"};
  Option<std::string> chip{*this, "target"};
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

} // namespace

void registerSubgroupReducePass() {
  if (!PassInfo::lookup(reducePassName))
    registerPass([] { return std::make_unique<SubgroupReducePass>(); });
}

} // namespace lanefuzz
