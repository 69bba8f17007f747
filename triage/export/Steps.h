// The recipe as commands of stock tools, from one file of a finding to the
// next.

#ifndef LANEFUZZ_TRIAGE_EXPORT_STEPS_H
#define LANEFUZZ_TRIAGE_EXPORT_STEPS_H

#include "triage/export/Exhibit.h"

namespace lanefuzz {

struct ToolStep {
  std::string tool;
  Strings arguments;
  /// Files. A step that only checks its input has no output.
  std::string input, output;
  /// The stage that it works towards.
  Stage stage;

  /// Quoted for a shell. It reads standard input and writes standard output.
  std::string asFilter() const;
  /// The same on its files.
  std::string asCommand() const;
};

/// From the kernel to the assembly, or as far as the tool that fails. If only a
/// check of the assembly shows the failure, that check comes last.
std::vector<ToolStep> stepsOf(Exhibit &exhibit, const Pipeline &pipeline);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_STEPS_H
