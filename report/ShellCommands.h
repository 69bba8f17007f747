// The steps of a recipe as commands for a shell, from one file of a finding to
// the next.

#ifndef LANEFUZZ_REPORT_SHELLCOMMANDS_H
#define LANEFUZZ_REPORT_SHELLCOMMANDS_H

#include "report/StepOutputs.h"

namespace lanefuzz {

struct ShellCommand {
  Command command;
  /// Files. A command that only checks its input has no output.
  std::string input, output;
  /// How many steps of the recipe are done once it has run. A check of the
  /// assembly counts as one more.
  size_t stepsDone;

  /// Quoted. It reads standard input and writes standard output.
  std::string asFilter() const;
  /// The same command, reading and writing its files.
  std::string onFiles() const;
};

/// From the kernel to the assembly, or as far as the tool that fails. If only a
/// check of the assembly shows the failure, that check comes last.
std::vector<ShellCommand> commandsOf(StepOutputs &outputs,
                                     const Pipeline &pipeline);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_SHELLCOMMANDS_H
