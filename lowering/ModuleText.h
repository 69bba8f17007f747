// Small changes to the text that passes between tools. The tools may be of
// another version, so lanefuzz cannot count on parsing it.

#ifndef LANEFUZZ_LOWERING_MODULETEXT_H
#define LANEFUZZ_LOWERING_MODULETEXT_H

#include "llvm/ADT/StringRef.h"

namespace lanefuzz {

/// The first operation of this name directly inside the module that `mlir-opt`
/// printed. Given the outer module, `mlir-translate` rejects a `spirv.module`,
/// and silently emits nothing for a `gpu.module`. Empty if there is none.
std::string innerModule(llvm::StringRef text, llvm::StringRef opName);

/// Adds to a `#spirv.vce` what `spirv-update-vce` leaves out.
std::string completeRequirements(llvm::StringRef text);

/// Drops from LLVM IR what `opt` works out anew and an older one may not read:
/// the data layout, and the attributes of intrinsics.
std::string withoutDerivedParts(llvm::StringRef ir);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_MODULETEXT_H
