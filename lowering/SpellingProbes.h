// Finds out how the tools of a prefix spell what has changed between versions,
// by trying each spelling.

#ifndef LANEFUZZ_LOWERING_SPELLINGPROBES_H
#define LANEFUZZ_LOWERING_SPELLINGPROBES_H

#include "lowering/InstallPrefix.h"

namespace lanefuzz {

/// The prefix must have MLIR.
MlirSpelling probeMlirSpelling(const Prefix &prefix);

/// The newest spellings that the tools take. An error says that they lack the
/// target.
llvm::Expected<TargetSpelling> probeTargetSpelling(const Prefix &prefix,
                                                   const Target &target);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_SPELLINGPROBES_H
