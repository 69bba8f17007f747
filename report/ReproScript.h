// repro.sh, which shows the faulty output with stock tools alone.

#ifndef LANEFUZZ_REPORT_REPROSCRIPT_H
#define LANEFUZZ_REPORT_REPROSCRIPT_H

#include "report/FaultLocation.h"
#include "report/ShellCommands.h"

namespace lanefuzz {

/// The folder that has the toolchain's programs.
std::string toolFolderOf(const Toolchain &toolchain);

/// `fault` may be null.
std::string writeScript(StepOutputs &outputs, const FaultLocation *fault);

/// The same for a whole kernel. `code` is its assembly's step, if it compiles.
std::string writeScript(llvm::StringRef summary,
                        llvm::ArrayRef<ShellCommand> commands,
                        const CompileStep *code, const Outcome &outcome,
                        const Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_REPROSCRIPT_H
