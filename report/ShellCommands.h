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

/// The commands for a request whose input is in `file`. If only a check of the
/// assembly shows the failure, that check comes last. `requirements` take the
/// place of those that a SPIR-V module states.
std::vector<ShellCommand>
commandsOf(const CompileRequest &request, std::string file,
           Toolchain &toolchain, const std::optional<CompileFailure> &failure,
           const std::optional<std::string> &requirements = {});

/// From the kernel to the assembly, or as far as the tool that fails.
std::vector<ShellCommand> commandsOf(StepOutputs &outputs,
                                     const Pipeline &pipeline);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_SHELLCOMMANDS_H
