// Reads what a compiler wrote as it failed.

#ifndef LANEFUZZ_LOWERING_FAILURELOG_H
#define LANEFUZZ_LOWERING_FAILURELOG_H

#include "lowering/Toolchain.h"
#include "support/Child.h"

namespace lanefuzz {

/// Classifies the end of a tool that gave no output. `pass` is the one that was
/// running, where the tool's own report does not name it.
CompileFailure classifyFailure(llvm::StringRef tool, llvm::StringRef pass,
                               const ExitInfo &exitInfo);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_FAILURELOG_H
