// A CUDA or HIP program that runs the faulty code on a GPU, and needs no other
// file.

#ifndef LANEFUZZ_REPORT_HOSTPROGRAM_H
#define LANEFUZZ_REPORT_HOSTPROGRAM_H

#include "report/StepOutputs.h"

namespace lanefuzz {

/// "repro.cu" or "repro.hip". Nothing for SPIR-V, or if no code was run.
std::optional<std::string> hostProgramName(const StepOutputs &outputs);

/// The command that builds it into `repro`.
std::string hostBuildCommand(const StepOutputs &outputs);

llvm::Expected<std::string> writeHostProgram(StepOutputs &outputs);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_HOSTPROGRAM_H
