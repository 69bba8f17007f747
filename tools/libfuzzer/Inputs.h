// libFuzzer's inputs are case files. This reads them, and makes new ones.

#ifndef LANEFUZZ_TOOLS_LIBFUZZER_INPUTS_H
#define LANEFUZZ_TOOLS_LIBFUZZER_INPUTS_H

#include "mutators/MutationEngine.h"
#include "triage/Steering.h"

namespace lanefuzz {

class FuzzerInputs {
public:
  FuzzerInputs(PartialConfig flags, const KnownBugs &known)
      : flags(std::move(flags)), steering(known) {}

  /// The supported cases for the flags' targets. What a file records stands, so
  /// that it reproduces alone, and the flags fill in the rest. The cases must
  /// be gone before the next call of any of these functions.
  llvm::Expected<std::vector<Case>> read(llvm::StringRef input);

  /// A mutant of `input`, or now and then a generated program. With a `donor`
  /// the two are spliced. Empty if nothing fits in `limit` bytes.
  std::string mutate(llvm::StringRef input,
                     std::optional<llvm::StringRef> donor, size_t limit,
                     uint64_t seed);

private:
  void renewContext();
  llvm::Expected<std::vector<Case>> parse(llvm::StringRef input);
  std::optional<Case> chooseCase(llvm::StringRef input, Random &random);
  std::optional<Case> draw(std::optional<Case> &parent,
                           const std::optional<Case> &donor, Random &random);

  PartialConfig flags;
  Steering steering;
  std::unique_ptr<mlir::MLIRContext> context;
  unsigned uses = 0;
  /// The digests of what has been printed here, which is safe to parse.
  llvm::DenseSet<uint64_t> printed;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_LIBFUZZER_INPUTS_H
