// repro.sh, which shows the faulty output with stock tools alone.

#ifndef LANEFUZZ_REPORT_SCRIPT_H
#define LANEFUZZ_REPORT_SCRIPT_H

#include "report/Suspect.h"

namespace lanefuzz {

/// The folder that has the toolchain's programs.
std::string toolFolderOf(const Toolchain &toolchain);

/// `suspect` may be null.
std::string writeScript(StepOutputs &outputs, const Suspect *suspect);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_SCRIPT_H
