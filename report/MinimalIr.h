// A failure's LLVM IR, without what a maintainer need not read.

#ifndef LANEFUZZ_REPORT_MINIMALIR_H
#define LANEFUZZ_REPORT_MINIMALIR_H

#include "report/StepOutputs.h"
#include "triage/KernelFailure.h"

namespace lanefuzz {

struct MinimalIr {
  /// It fails, and can be judged on any toolchain.
  KernelFailure failure;
  /// What the report shows: a plain function if that fails too, or else the
  /// kernel. `function` is its name.
  std::string text, function;
};

/// Each step is kept only if the case then fails alike.
llvm::Expected<MinimalIr> minimalIrOf(KernelFailure failure,
                                      Toolchain &toolchain);

/// For a case of MLIR, the input of the blamed tool. Nothing if that is no LLVM
/// IR, or does not fail alike.
llvm::Expected<std::optional<MinimalIr>> minimalIrOf(StepOutputs &outputs);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_MINIMALIR_H
