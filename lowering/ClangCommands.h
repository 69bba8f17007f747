// Lets clang do the work of `opt`, `llc` and `llvm-mc`, for a prefix that has
// nothing else.

#ifndef LANEFUZZ_LOWERING_CLANGCOMMANDS_H
#define LANEFUZZ_LOWERING_CLANGCOMMANDS_H

#include "lowering/Toolchain.h"

namespace lanefuzz {

/// The name of `clang`, or else of the newest `clang-N`, in a folder.
std::optional<std::string> findClang(llvm::StringRef folder);

/// A command of any other tool comes back as it is.
Command asClangCommand(llvm::StringRef clang, Command stock);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_CLANGCOMMANDS_H
