// Finds the cross-lane intrinsics of a toolchain that the table of operations
// lacks.

#ifndef LANEFUZZ_LOWERING_CROSSLANEINTRINSICS_H
#define LANEFUZZ_LOWERING_CROSSLANEINTRINSICS_H

#include "lowering/Toolchain.h"

namespace lanefuzz {

/// In order of name. An intrinsic that the linked LLVM has counts by its
/// attributes, and a newer one by its name.
llvm::Expected<Strings>
crossLaneIntrinsicsWithoutRow(const Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_CROSSLANEINTRINSICS_H
