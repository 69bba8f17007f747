// The kernels that a device must get right before it is believed.

#ifndef LANEFUZZ_ORACLE_SELFTEST_H
#define LANEFUZZ_ORACLE_SELFTEST_H

#include "ir/Case.h"
#include "launch/Bundle.h"

namespace lanefuzz {

/// In their simplest configuration under `flags`, with two waves.
llvm::Expected<std::vector<Case>> selfTestCases(mlir::MLIRContext &context,
                                                const Target &target,
                                                const PartialConfig &flags);

/// Compiles them with the linked toolchain, and sees them pass on the emulator.
/// Of the user's `llcArgs` only those count that decide whether a driver loads
/// the code. Any other could miscompile it, and a sound device would be blamed.
MaybeError packSelfTest(const Target &target,
                        llvm::ArrayRef<std::string> llcArgs,
                        PackedModule &module);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_SELFTEST_H
