// A CUDA or HIP program that runs the faulty code on a GPU, and needs no other
// file.

#ifndef LANEFUZZ_TRIAGE_EXPORT_HOSTPROGRAM_H
#define LANEFUZZ_TRIAGE_EXPORT_HOSTPROGRAM_H

#include "triage/export/Exhibit.h"

namespace lanefuzz {

/// "repro.cu" or "repro.hip". Nothing for SPIR-V, or if no code was run.
std::optional<std::string> hostProgramName(const Exhibit &exhibit);

/// The command that builds it into `repro`.
std::string hostBuildCommand(const Exhibit &exhibit);

llvm::Expected<std::string> writeHostProgram(Exhibit &exhibit);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_HOSTPROGRAM_H
