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
  /// After `mlir-translate`.
  Translated,
  /// After `opt`.
  Optimized,
  /// After `llc`, one or the other.
  Assembly,
  Binary,
};

/// The tool that produces a stage.
llvm::StringRef toolOf(Stage stage);

struct Recipe {
  /// For `mlir-opt --pass-pipeline`.
  std::string passPipeline;
  /// For both `opt` and `llc`. Without a target, `opt` threads jumps across
  /// convergent operations.
  std::string triple, cpu;
  unsigned opt;
  bool globalISel;
  /// The user's further options for each tool.
  Strings mlirOptions, optOptions, llcOptions;
};

/// An `--mlir-arg` that names a pass runs it ahead of the conversions.
Recipe recipeFor(const Pipeline &pipeline);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_RECIPE_H
