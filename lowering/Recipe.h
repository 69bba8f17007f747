// The one description of how a pipeline compiles, in the terms of LLVM's tools.

#ifndef LANEFUZZ_LOWERING_RECIPE_H
#define LANEFUZZ_LOWERING_RECIPE_H

#include "ir/Config.h"

namespace lanefuzz {

/// What a compilation has produced so far.
enum class Stage {
  /// The cases in their kernels, before any pass.
  Kernels,
  /// After `mlir-opt`.
  Converted,
  /// After `mlir-translate`. For SPIR-V it is the binary, not yet validated,
  /// and the next stage does not exist.
  Translated,
  /// After `opt`.
  Optimized,
  /// One or the other. For NVIDIA both are PTX.
  Assembly,
  Binary,
};

/// The tool that produces a stage.
llvm::StringRef toolOf(Stage stage, const Backend &backend);

struct Recipe {
  const Backend &backend;
  /// For `mlir-opt --pass-pipeline`.
  std::string passPipeline;
  /// For both `opt` and `llc`. Without a target, `opt` threads jumps across
  /// convergent operations.
  std::string triple, cpu, features;
  unsigned opt;
  bool globalISel;
  /// Whether lanefuzz completes the requirements of a SPIR-V module.
  bool statesRequirements;
  /// The user's further options for each tool.
  Strings mlirOptions, optOptions, llcOptions;
  /// The `-opt-bisect-limit` of each tool, which is not among those options.
  /// The linked toolchain obeys it without starting a new process.
  std::optional<int> optLimit, llcLimit;
};

/// The option that lets a tool run only its first `count` optional passes, or
/// all of them if `count` is negative.
std::string passLimitOption(int count);

/// An `--mlir-arg` that names a pass runs it ahead of the conversions. One
/// that names `spirv-update-vce` leaves the requirements to that pass alone.
Recipe recipeFor(const Pipeline &pipeline, llvm::StringRef kernels);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_RECIPE_H
