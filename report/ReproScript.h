// repro.sh, which shows the faulty output with stock tools alone.

#ifndef LANEFUZZ_REPORT_REPROSCRIPT_H
#define LANEFUZZ_REPORT_REPROSCRIPT_H

#include "report/FaultLocation.h"

namespace lanefuzz {

/// The folder that has the toolchain's programs.
std::string toolFolderOf(const Toolchain &toolchain);

/// `fault` may be null.
std::string writeScript(StepOutputs &outputs, const FaultLocation *fault);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_REPROSCRIPT_H
