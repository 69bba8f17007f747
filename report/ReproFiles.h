// What a maintainer needs to act on a finding.

#ifndef LANEFUZZ_REPORT_REPROFILES_H
#define LANEFUZZ_REPORT_REPROFILES_H

#include "triage/Finding.h"

namespace lanefuzz {

/// Adds to the finding's `files` and `evidence`. `failure` is its reduced case,
/// as `toolchain` compiles it.
llvm::Error
addReproFiles(Finding &finding, const Failure &failure,
              const std::optional<Blame> &blame, Toolchain &toolchain,
              llvm::ArrayRef<std::unique_ptr<Toolchain>> others = {});

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_REPROFILES_H
