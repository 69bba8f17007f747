// Links AMDGPU objects, since a driver loads nothing else.

#ifndef LANEFUZZ_LOWERING_LLD_H
#define LANEFUZZ_LOWERING_LLD_H

#include "llvm/Support/Error.h"

namespace lanefuzz {

/// With the program that LANEFUZZ_LLD names, or else with `ld.lld`.
llvm::Expected<std::string> linkCodeObject(llvm::StringRef binary);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_LLD_H
