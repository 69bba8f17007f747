// Spells out the arguments of each tool.

#include "lowering/CommandLines.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

Strings machineArguments(const Recipe &recipe) {
  Strings arguments = {"-mtriple=" + recipe.triple, "-mcpu=" + recipe.cpu};
  if (!recipe.features.empty())
    arguments.push_back("-mattr=" + recipe.features);
  return arguments;
}

Strings mlirOptArguments(const Recipe &recipe) {
  Strings arguments = {"--pass-pipeline=" + recipe.passPipeline,
                       "--mlir-disable-threading", "--mlir-print-local-scope"};
  append_range(arguments, recipe.mlirOptions);
  return arguments;
}

Strings translateArguments(const Recipe &recipe) {
  return {"--no-implicit-module", recipe.backend == spirvBackend
                                      ? "--serialize-spirv"
                                      : "--mlir-to-llvmir"};
}

static Strings llvmArguments(const Recipe &recipe, bool globalISel,
                             const Strings &options, std::optional<int> limit) {
  Strings arguments = machineArguments(recipe);
  arguments.push_back("-O" + utostr(recipe.opt));
  if (globalISel)
    arguments.push_back("-global-isel");
  append_range(arguments, options);
  if (limit)
    arguments.push_back(passLimitOption(*limit));
  return arguments;
}

Strings optArguments(const Recipe &recipe) {
  return llvmArguments(recipe, /*globalISel=*/false, recipe.optOptions,
                       recipe.optLimit);
}

Strings llcArguments(const Recipe &recipe) {
  return llvmArguments(recipe, recipe.globalISel, recipe.llcOptions,
                       recipe.llcLimit);
}

Strings assemblerArguments(const Recipe &recipe) {
  Strings arguments = {"-triple=" + recipe.triple, "-mcpu=" + recipe.cpu,
                       "-filetype=obj"};
  if (!recipe.features.empty())
    arguments.push_back("-mattr=" + recipe.features);
  return arguments;
}

} // namespace lanefuzz
