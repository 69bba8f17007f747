// Makes a binary fit for a driver to load.

#ifndef LANEFUZZ_ORACLE_LINKER_H
#define LANEFUZZ_ORACLE_LINKER_H

#include "launch/Target.h"

#include "llvm/Support/Error.h"

namespace lanefuzz {

/// An AMDGPU object comes back linked, by the program that LANEFUZZ_LLD names
/// or else by `ld.lld`. Any other binary comes back as it is.
llvm::Expected<std::string> linkForDevice(const Target &target,
                                          llvm::StringRef binary);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_LINKER_H
