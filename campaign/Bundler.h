// Writes a bundle: what a campaign would run, for a GPU on another machine.

#ifndef LANEFUZZ_CAMPAIGN_BUNDLER_H
#define LANEFUZZ_CAMPAIGN_BUNDLER_H

#include "gen/Generator.h"
#include "ir/Load.h"
#include "oracle/Packer.h"

namespace lanefuzz {

class Bundler {
public:
  Bundler(const std::string &path, Toolchain &toolchain,
          std::optional<unsigned> inputSets);

  /// The programs that a campaign with these flags starts with.
  llvm::Error addGenerated(const PartialConfig &flags, uint64_t programs,
                           const SupportedOpsSource &supportedOps = nullptr);
  /// Each case in each configuration that it leaves open.
  llvm::Error addCases(llvm::ArrayRef<LoadedCase> cases);
  /// Fails if there is no program.
  llvm::Error finish();

  const Packer &counts() const { return packer; }

private:
  llvm::Error add(const Target &target, llvm::ArrayRef<Case> programs);

  RecordFileWriter archive;
  Packer packer;
  std::set<const Target *> withSelfTest;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_BUNDLER_H
