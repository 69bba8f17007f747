// The mutants that replace generated programs in one batch.

#ifndef LANEFUZZ_GUIDANCE_MUTANTSOURCE_H
#define LANEFUZZ_GUIDANCE_MUTANTSOURCE_H

#include "gen/Generator.h"
#include "mutators/MutationEngine.h"

namespace lanefuzz {

/// Whether a guided campaign puts a mutant in the place of this program.
bool isMutantSlot(uint64_t number);

/// Reads what `Case::print` wrote. Unlike `loadCases` it starts no process, and
/// is not for a user's text. Gives nothing unless the case is supported.
std::optional<Case> readPrinted(llvm::StringRef text,
                                mlir::MLIRContext &context);

class MutantSource {
public:
  /// `parents` are printed cases of one target.
  MutantSource(mlir::MLIRContext &context, const Strings &parents,
               const PartialConfig &flags, SupportedOpsSource supportedOps);

  /// A mutant with the pipeline of the generated program of this number, so
  /// that both fit one module. Each `attempt` gives another.
  std::optional<Case> mutant(uint64_t number, unsigned attempt = 0);

  MutantCounts counts;
  /// Whether a mutant is to be compiled much as its parent was. It then takes
  /// few steps, and the pipeline of the first parent.
  bool staysClose = false;

private:
  std::vector<Case> parents;
  const PartialConfig &flags;
  SupportedOpsSource supportedOps;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GUIDANCE_MUTANTSOURCE_H
