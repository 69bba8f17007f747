// Runs one of a toolchain's programs as a filter.

#ifndef LANEFUZZ_LOWERING_TOOL_H
#define LANEFUZZ_LOWERING_TOOL_H

#include "ir/Config.h"
#include "support/Child.h"

namespace lanefuzz {

struct ToolRun {
  /// Its standard output. Standard error is in `exitInfo`.
  std::string output;
  ExitInfo exitInfo;

  bool succeeded() const { return !exitInfo.signal && !exitInfo.exitStatus; }
};

/// `command` starts with the program's path. No shell is involved.
ToolRun runTool(const Strings &command, llvm::StringRef input,
                unsigned cpuLimit);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_TOOL_H
