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
  /// A `lit.cfg.py` that runs it in the finding's folder.
  std::string config;
};

/// `fault` may be null.
llvm::Expected<LitTest> writeLitTest(StepOutputs &outputs,
                                     const FaultLocation *fault);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_LITTEST_H
