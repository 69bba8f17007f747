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

/// Each holds for a program together with all that it starts.
struct ToolLimits {
  /// CPU time, plus the time in which they all sleep. Waiting for a core does
  /// not count, so a busy machine causes no hang.
  unsigned seconds = 30;
  unsigned memoryMebibytes = 4096;
  unsigned outputMebibytes = 256;
  /// Of more standard error than this, the middle is dropped.
  unsigned logMebibytes = 8;
};

/// `command` starts with the program's path. No shell is involved. Nothing that
/// the program starts outlives it, or the caller.
ToolRun runTool(const Strings &command, llvm::StringRef input,
                const ToolLimits &limits);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_TOOL_H
