// What --focus names: an operation, or a pass.

#ifndef LANEFUZZ_TOOLS_FOCUS_H
#define LANEFUZZ_TOOLS_FOCUS_H

#include "ir/OpRow.h"
#include "tools/Toolchains.h"

namespace lanefuzz {

struct Focus {
  std::vector<const OpRow *> rows;
  std::optional<std::string> pass;
};

/// Leaves in `probed` only the targets that have it.
llvm::Expected<Focus> findFocus(const std::string &name, Toolchain &toolchain,
                                ProbedTargets &probed);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_FOCUS_H
