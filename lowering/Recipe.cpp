// The passes and options for each target.

#include "lowering/Recipe.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

StringRef toolOf(Stage stage) {
  constexpr StringLiteral tools[] = {"lanefuzz", "mlir-opt", "mlir-translate",
                                     "opt",      "llc",      "llc"};
  return tools[int(stage)];
}

static bool isPass(StringRef name) {
  return mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name);
}

Recipe recipeFor(const Pipeline &pipeline) {
  [[maybe_unused]] static const bool registered =
      (mlir::registerAllPasses(), true);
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
  // With convert-scf-to-cf first, the GPU conversion merges look-alike arms of
  // a branch.
  passes.insert(passes.end(),
                {formatv("gpu.module(convert-gpu-to-rocdl{{chipset={0} "
                         "use-bare-ptr-memref-call-conv=true})",
                         target.chip),
                 "convert-scf-to-cf", "convert-arith-to-llvm",
                 "convert-cf-to-llvm", "reconcile-unrealized-casts"});

  return {"builtin.module(" + join(passes, ",") + ")",
          "amdgcn-amd-amdhsa",
          std::string(target.chip),
          pipeline.opt,
          pipeline.selector == Selector::Global,
          std::move(mlirOptions),
          pipeline.optArgs,
          pipeline.llcArgs};
}

} // namespace lanefuzz
