// Puts a recipe together from the user's pipeline and the backend's steps.

#include "lowering/Recipe.h"

#include "lowering/SubgroupReducePass.h"
#include "lowering/backends/Descriptor.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

std::optional<Route> Recipe::route(IrKind from, IrKind to) const {
  SmallVector<std::pair<IrKind, Route>, 8> reached = {{from, {}}};
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [kind, taken] = reached[next];
    if (kind == to)
      return taken;
    for (const CompileStep &step : steps)
      if (step.reads == kind &&
          !is_contained(make_first_range(reached), step.writes))
        reached.emplace_back(step.writes, taken).second.push_back(&step);
  }
  return std::nullopt;
}

Route Recipe::verifyingRoute(const CompileStep &step) const {
  if (!step.verifiedVia)
    return {};
  Route there = *route(step.reads, *step.verifiedVia);
  there.append(*route(*step.verifiedVia, step.writes));
  return there;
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

Strings machineArguments(const Recipe &recipe) {
  Strings arguments = {"-mtriple=" + recipe.triple, "-mcpu=" + recipe.cpu};
  if (!recipe.features.empty())
    arguments.push_back("-mattr=" + recipe.features);
  return arguments;
}

void addLlvmSteps(Recipe &recipe, const Pipeline &pipeline, Language assembly,
                  StringRef assemblyFile) {
  recipe.steps.push_back({Action::TranslateToLlvm,
                          "mlir-translate",
                          {"--no-implicit-module", "--mlir-to-llvmir"},
                          kinds::converted,
                          kinds::translated,
                          Language::LlvmIr,
                          "kernel.ll"});
  auto add = [&](CompileStep step) {
    step.arguments = machineArguments(recipe);
    step.arguments.push_back("-O" + utostr(recipe.opt));
    if (step.generatesCode() && recipe.globalISel)
      step.arguments.push_back("-global-isel");
    step.hasOptionalPasses = true;
    step.processOptions = pipeline.*step.userArguments;
    step.passLimit = takePassLimit(step.processOptions);
    append_range(step.arguments, step.processOptions);
    if (step.passLimit)
      step.arguments.push_back(passLimitOption(*step.passLimit));
    recipe.steps.push_back(std::move(step));
  };
  add({Action::Optimize,
       "opt",
       {},
       kinds::translated,
       kinds::optimized,
       Language::LlvmIr,
       "optimized.ll",
       &Pipeline::optArgs});
  add({Action::EmitAssembly,
       "llc",
       {},
       kinds::optimized,
       kinds::assembly,
       assembly,
       assemblyFile,
       &Pipeline::llcArgs});
}

static bool isPass(StringRef name) {
  return mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name);
}

Recipe makeRecipe(const Pipeline &pipeline, StringRef kernels,
                  const TargetSpelling &spelling) {
  [[maybe_unused]] static const bool registered =
      (mlir::registerAllPasses(), registerSubgroupReducePass(), true);
  const Target &target = *pipeline.target;
  const BackendDescriptor &backend = descriptorOf(target);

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
  if (std::optional<std::string> options = backend.reductionOptions(pipeline);
      options && kernels.contains("gpu.subgroup_reduce"))
    passes.push_back(formatv("{0}{{{1}}", reducePassName, *options));
  append_range(
      passes, backend.conversions(spelling.conversionOptions.empty()
                                      ? backend.conversionOptions(target).back()
                                      : spelling.conversionOptions));

  Recipe recipe = {.passPipeline = "builtin.module(" + join(passes, ",") + ")",
                   .statesRequirements = statesRequirements,
                   .triple = spelling.triple.empty()
                                 ? backend.triples(target).back()
                                 : spelling.triple,
                   .cpu = std::string(target.chip.name),
                   .opt = pipeline.opt,
                   .globalISel = pipeline.selector == Selector::Global};
  Strings arguments = {"--pass-pipeline=" + recipe.passPipeline,
                       "--mlir-disable-threading", "--mlir-print-local-scope"};
  append_range(arguments, mlirOptions);
  recipe.steps.push_back({Action::RunMlirPasses, "mlir-opt",
                          std::move(arguments), kinds::kernels,
                          kinds::converted, Language::Mlir, "converted.mlir",
                          &Pipeline::mlirArgs, std::move(mlirOptions)});
  backend.addSteps(recipe, pipeline);
  return recipe;
}

} // namespace lanefuzz
