// The one description of how a pipeline compiles, as a list of steps.

#ifndef LANEFUZZ_LOWERING_RECIPE_H
#define LANEFUZZ_LOWERING_RECIPE_H

#include "lowering/CompileStep.h"
#include "lowering/Spelling.h"

namespace lanefuzz {

/// Steps of a recipe, each of which reads what the one before it writes.
using Route = llvm::SmallVector<const CompileStep *, 6>;

struct Recipe {
  /// For `mlir-opt --pass-pipeline`.
  std::string passPipeline;
  /// Whether lanefuzz completes the requirements of a SPIR-V module.
  bool statesRequirements;

  /// For both `opt` and `llc`. Without a target, `opt` threads jumps across
  /// convergent operations.
  std::string triple, cpu, features;
  unsigned opt;
  bool globalISel;

  std::vector<CompileStep> steps;

  /// The fewest steps from one kind to another, or nothing if none lead there.
  std::optional<Route> route(IrKind from, IrKind to) const;
  /// The steps through `step.verifiedVia`. It is empty without one.
  Route verifyingRoute(const CompileStep &step) const;
};

/// The option that lets a tool run only its first `count` optional passes, or
/// all of them if `count` is negative.
std::string passLimitOption(int count);

/// An `--mlir-arg` that names a pass runs it ahead of the conversions. One
/// that names `spirv-update-vce` leaves the requirements to that pass alone.
Recipe makeRecipe(const Pipeline &pipeline, llvm::StringRef kernels,
                  const TargetSpelling &spelling = {});

// The steps that backends share.

/// The triple, the chip and its features, for `opt` and `llc`.
Strings machineArguments(const Recipe &recipe);
/// `mlir-translate`, `opt`, and `llc` up to assembly in this language.
void addLlvmSteps(Recipe &recipe, const Pipeline &pipeline, Language assembly,
                  llvm::StringRef assemblyFile);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_RECIPE_H
