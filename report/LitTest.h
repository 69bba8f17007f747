// A test for LLVM's own suite, which starts at the blamed tool.

#ifndef LANEFUZZ_REPORT_LITTEST_H
#define LANEFUZZ_REPORT_LITTEST_H

#include "report/FaultLocation.h"

namespace lanefuzz {

struct LitTest {
  /// "test.ll" or "test.mlir".
  std::string name;
  std::string text;
  /// Whether it fails until the bug is fixed. If not, it says so, and lit
  /// reports it as unsupported.
  bool statesFault;
};

/// `fault` may be null.
llvm::Expected<LitTest> writeLitTest(StepOutputs &outputs,
                                     const FaultLocation *fault);

/// A `lit.cfg.py` for the test of this name in a finding's folder.
std::string litConfig(llvm::StringRef test, const Toolchain &toolchain);

/// A paragraph in which lit and FileCheck find no directive.
std::string litComment(llvm::StringRef text, llvm::StringRef prefix);

/// Nothing if the directives are malformed.
std::optional<bool> fileCheckAccepts(const Strings &directives,
                                     llvm::StringRef output);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_LITTEST_H
