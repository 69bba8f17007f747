// Chooses the emulator for a target.

#ifndef LANEFUZZ_ORACLE_EMULATORS_H
#define LANEFUZZ_ORACLE_EMULATORS_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/Support/Error.h"

namespace lanefuzz {

llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef binary);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_EMULATORS_H
