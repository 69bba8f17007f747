// Has NVIDIA's assembler check PTX, where it is installed.

#ifndef LANEFUZZ_LOWERING_PTXAS_H
#define LANEFUZZ_LOWERING_PTXAS_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace lanefuzz {

/// The path of `ptxas`, if it is on the PATH.
const std::optional<std::string> &findPtxas();

/// The first error that it finds in a line of the text. One that is too old for
/// the chip or the version of PTX finds none.
std::optional<std::string> ptxasComplaint(llvm::StringRef ptx,
                                          llvm::StringRef chip);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_PTXAS_H
