// Derives a slightly different case from a case. A mutant is valid, and the
// reference has found it defined. The same arguments give the same mutant on
// every machine.

#ifndef LANEFUZZ_MUTATORS_MUTATIONENGINE_H
#define LANEFUZZ_MUTATORS_MUTATIONENGINE_H

#include "gen/SupportedOps.h"
#include "support/Random.h"

namespace lanefuzz {

class CaseEditor;

struct Mutator {
  llvm::StringRef name;
  bool (*apply)(CaseEditor &);
  /// How often it is drawn.
  unsigned weight;
};

llvm::ArrayRef<Mutator> allMutators();
const Mutator &spliceMutator();

/// How many mutants the reference was asked about, and how many it discarded.
struct MutantCounts {
  uint64_t made = 0, undefined = 0;
};

class MutationEngine {
public:
  MutationEngine(Random &random, const SupportedOps &supported,
                 MutantCounts &counts)
      : random(random), supported(supported), counts(counts) {}

  /// Applies a few mutators, or `only` once, and tries again a few times if
  /// that gives no mutant. Both cases must be supported, and in one context.
  /// `donor` may be null.
  std::optional<Case> mutate(const Case &parent, const Case *donor,
                             const Mutator *only = nullptr);

  /// The fewest and the most mutators for one mutant.
  std::pair<int64_t, int64_t> steps = {6, 16};

private:
  bool step(Case &program, const Case *donor, const Mutator &mutator);
  bool isDefined(const Case &mutant, const Case &parent);

  Random &random;
  const SupportedOps &supported;
  MutantCounts &counts;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATIONENGINE_H
