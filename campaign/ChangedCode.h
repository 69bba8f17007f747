// Finds the programs whose code a patch or a pass changes, and judges them.

#ifndef LANEFUZZ_CAMPAIGN_CHANGEDCODE_H
#define LANEFUZZ_CAMPAIGN_CHANGEDCODE_H

#include "oracle/Oracle.h"

namespace lanefuzz {

struct ComparedProgram {
  /// Nothing if its code is the baseline's, so that it did not run.
  std::optional<Outcome> outcome;
  std::optional<Outcome> onBaseline;
  /// Whether the patch changes its code, or without a patch the pass.
  bool isChanged = false;
  /// Whether both do.
  bool isWanted = false;
  uint64_t digest = 0;
};

/// `baseline` may be null.
llvm::Expected<std::vector<ComparedProgram>>
findChanges(llvm::ArrayRef<Case> programs, Oracle &oracle, Oracle *baseline,
            const std::optional<std::string> &pass, bool verify);

/// The passes of a program's target that `findChanges` can leave out.
llvm::Expected<std::set<std::string>> optionalPassesOf(Toolchain &toolchain,
                                                       const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_CHANGEDCODE_H
