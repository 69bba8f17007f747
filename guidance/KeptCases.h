// The cases of one target that a guided campaign mutates: those that were the
// first to show a feature, and the user's seeds.

#ifndef LANEFUZZ_GUIDANCE_KEPTCASES_H
#define LANEFUZZ_GUIDANCE_KEPTCASES_H

#include "ir/Config.h"
#include "launch/CoverageFeature.h"
#include "support/Random.h"

#include "llvm/ADT/DenseSet.h"

namespace lanefuzz {

/// A case that passed, with features that may be new.
struct Candidate {
  std::string text;
  std::vector<Feature> features;
};

class FeatureSet {
public:
  /// Returns those that were not in the set.
  std::vector<Feature> add(llvm::ArrayRef<Feature> features);
  size_t size() const { return known.size(); }

private:
  llvm::DenseSet<Feature> known;
};

/// Each kept case is a file, whose first line lists the features that it added.
/// The files are all the state there is, so a campaign that is resumed goes on
/// as if it had never stopped.
class KeptCases {
public:
  /// The folder need not exist. `seeds` are supported cases, as printed.
  static llvm::Expected<KeptCases> open(std::string folder, Strings seeds = {});

  /// Keeps the case if it adds a feature.
  llvm::Error offer(const Candidate &candidate);

  /// The parents for one batch of mutants. None if there are no cases yet.
  llvm::Expected<Strings> chooseParents(Random random) const;

  size_t countCases() const { return files.size(); }
  size_t countFeatures() const { return features.size(); }

private:
  llvm::Expected<Candidate> read(const std::string &file) const;

  std::string folder;
  /// In the order in which they were kept.
  Strings files;
  Strings seeds;
  FeatureSet features;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GUIDANCE_KEPTCASES_H
