// The kernels that a device must get right before it is believed.

#ifndef LANEFUZZ_ORACLE_SELFTEST_H
#define LANEFUZZ_ORACLE_SELFTEST_H

#include "ir/Case.h"
#include "launch/Bundle.h"

namespace lanefuzz {

/// In their plainest configuration under `flags`, with two waves.
llvm::Expected<std::vector<Case>> selfTestCases(mlir::MLIRContext &context,
                                                const Target &target,
                                                const PartialConfig &flags);

/// Compiles them with the linked toolchain and none of the user's flags, and
/// sees them pass on the emulator. It is a `DevicePool::SelfTestMaker`.
Problem packSelfTest(const Target &target, PackedModule &module);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_SELFTEST_H
