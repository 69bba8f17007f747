// Forms that no compiler need accept, but none may crash on: ballots of odd
// widths, and DPP arguments out of range.

#ifndef LANEFUZZ_CAMPAIGN_INVALIDFORMS_H
#define LANEFUZZ_CAMPAIGN_INVALIDFORMS_H

#include "lowering/Toolchain.h"

namespace lanefuzz {

struct InvalidForm {
  enum class Kind { Declined, Accepted, Crash };

  /// The operation, as MLIR.
  std::string form;
  Kind kind;
  /// For a crash.
  std::string reason;
};

llvm::Expected<std::vector<InvalidForm>> tryInvalidForms(Toolchain &toolchain,
                                                         const Config &config);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_INVALIDFORMS_H
