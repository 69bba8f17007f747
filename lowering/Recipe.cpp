// The passes and options for each target.

#include "lowering/Recipe.h"

#include "launch/ChipFeature.h"
#include "lowering/ReducePass.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

StringRef toolOf(Stage stage, const Backend &backend) {
  if (backend == spirvBackend && stage > Stage::Translated)
    return "spirv-val";
  constexpr StringLiteral tools[] = {"lanefuzz", "mlir-opt", "mlir-translate",
                                     "opt",      "llc",      "llc"};
  return tools[int(stage)];
}

static bool isPass(StringRef name) {
  return mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name);
}

static Strings conversionsFor(const Target &target) {
  if (target.backend() == spirvBackend)
    return {"convert-gpu-to-spirv",
            "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)"};
  std::string toBackend = "convert-gpu-to-nvvm{has-redux=true ";
  if (target.backend() == amdgpuBackend)
    toBackend = formatv("convert-gpu-to-rocdl{{chipset={0} ", target.chip.name);
  // With convert-scf-to-cf first, the GPU conversion merges look-alike arms of
  // a branch.
  return {"gpu.module(" + toBackend + "use-bare-ptr-memref-call-conv=true})",
          "convert-scf-to-cf", "convert-arith-to-llvm", "convert-cf-to-llvm",
          "reconcile-unrealized-casts"};
}

std::string passLimitOption(int count) {
  return formatv("-opt-bisect-limit={0}", count);
}

/// As with any option, the last counts.
static std::optional<int> takePassLimit(Strings &options) {
  std::optional<int> last;
  std::erase_if(options, [&](StringRef option) {
    auto [name, value] = option.ltrim('-').split('=');
    int count = 0;
    if (name != "opt-bisect-limit" || value.getAsInteger(10, count))
      return false;
    last = count;
    return true;
  });
  return last;
}

Recipe recipeFor(const Pipeline &pipeline, StringRef kernels) {
  [[maybe_unused]] static const bool registered =
      (mlir::registerAllPasses(), registerReducePass(), true);
  const Target &target = *pipeline.target;

  Strings passes = pipeline.passes;
  Strings mlirOptions;
  for (StringRef argument : pipeline.mlirArgs) {
    auto [name, options] = argument.ltrim('-').split('=');
    if (!isPass(name))
      mlirOptions.push_back(argument.str());
    else
      passes.push_back(options.empty() ? name.str()
                                       : (name + "{" + options + "}").str());
  }
  bool statesRequirements = !std::erase(passes, "spirv-update-vce");
  // Some builds lack this pass, and it also folds, so it runs only where
  // needed.
  bool toDpp = pipeline.nativeReductions && target.backend() == amdgpuBackend;
  if (kernels.contains("gpu.subgroup_reduce") &&
      target.backend() != spirvBackend && (toDpp || !pipeline.nativeReductions))
    passes.push_back(formatv("{0}{{expand-to-shuffles{1}{2}}", reducePassName,
                             toDpp ? " target=" : "",
                             toDpp ? target.chip.name : ""));
  append_range(passes, conversionsFor(target));
  bool isWideRdna = target.has(ChipFeature::Wave32) && target.waveSize == 64;

  Recipe recipe = {target.backend(),
                   "builtin.module(" + join(passes, ",") + ")",
                   target.backend() == amdgpuBackend ? "amdgcn-amd-amdhsa"
                                                     : "nvptx64-nvidia-cuda",
                   std::string(target.chip.name),
                   isWideRdna ? "+wavefrontsize64" : "",
                   pipeline.opt,
                   pipeline.selector == Selector::Global,
                   statesRequirements,
                   std::move(mlirOptions),
                   pipeline.optArgs,
                   pipeline.llcArgs};
  recipe.optLimit = takePassLimit(recipe.optOptions);
  recipe.llcLimit = takePassLimit(recipe.llcOptions);
  return recipe;
}

} // namespace lanefuzz
