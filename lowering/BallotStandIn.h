// Stands in for `gpu.ballot` on a toolchain that lacks it.

#ifndef LANEFUZZ_LOWERING_BALLOTSTANDIN_H
#define LANEFUZZ_LOWERING_BALLOTSTANDIN_H

#include "ir/Case.h"

namespace lanefuzz {

/// Whether the case has a `gpu.ballot`.
bool needsStandIn(const Case &program);

/// Replaces each `gpu.ballot` under `root` by the backend's own ballot.
void standInForBallots(mlir::Operation *root, const Target &target);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_BALLOTSTANDIN_H
