// A hash of the code of each kernel in a binary, to tell whether two compilers
// emit the same.

#ifndef LANEFUZZ_LOWERING_BACKENDS_CODEDIGESTS_H
#define LANEFUZZ_LOWERING_BACKENDS_CODEDIGESTS_H

#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// By the kernel's name.
using CodeDigests = llvm::StringMap<uint64_t>;

CodeDigests digestCodeObject(llvm::StringRef binary);
CodeDigests digestPtx(llvm::StringRef text);
CodeDigests digestSpirv(llvm::StringRef binary);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_BACKENDS_CODEDIGESTS_H
