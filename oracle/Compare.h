// Runs one compiled kernel, and compares it with the reference.

#ifndef LANEFUZZ_ORACLE_COMPARE_H
#define LANEFUZZ_ORACLE_COMPARE_H

#include "launch/Launch.h"
#include "oracle/Outcome.h"

namespace lanefuzz {

/// A device that has the emulator's binary loaded.
struct DeviceExecutor {
  std::string name;
  Executor *executor;
  /// Whether it promises which lanes are active together under divergence.
  bool reconverges = true;
};

Launch makeLaunch(const Case &program, llvm::StringRef kernel, unsigned set,
                  const Inputs &inputs, const Evaluation &expected);

/// Tries each set of inputs, up to the first that gives a finding.
Outcome runAndCompare(const Case &program, llvm::StringRef kernel,
                      Executor &emulator, CpuTimes &times,
                      llvm::ArrayRef<DeviceExecutor> gpus = {},
                      bool traces = false);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_COMPARE_H
