// repro.sh, which shows the faulty output with stock tools alone.

#ifndef LANEFUZZ_TRIAGE_EXPORT_SCRIPT_H
#define LANEFUZZ_TRIAGE_EXPORT_SCRIPT_H

#include "triage/export/Suspect.h"

namespace lanefuzz {

/// The folder that has the toolchain's programs.
std::string toolFolderOf(const Toolchain &toolchain);

/// `suspect` may be null.
std::string writeScript(Exhibit &exhibit, const Suspect *suspect);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_SCRIPT_H
