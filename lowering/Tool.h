// Runs one of a toolchain's programs as a filter.

#ifndef LANEFUZZ_LOWERING_TOOL_H
#define LANEFUZZ_LOWERING_TOOL_H

#include "ir/Config.h"
#include "support/Child.h"

namespace lanefuzz {

struct ToolRun {
  /// Its standard output. Standard error is in `death`.
  std::string output;
  Death death;

  bool succeeded() const { return !death.signal && !death.exitStatus; }
};

/// `command` starts with the program's path. No shell is involved.
ToolRun runTool(const Strings &command, llvm::StringRef input,
                unsigned cpuLimit);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_TOOL_H
