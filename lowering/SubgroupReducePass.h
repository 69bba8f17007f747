// The expansion of `gpu.subgroup_reduce`. MLIR has the patterns, but only a
// test pass of `mlir-opt` runs them, and its libraries leave that pass out.

#ifndef LANEFUZZ_LOWERING_SUBGROUPREDUCEPASS_H
#define LANEFUZZ_LOWERING_SUBGROUPREDUCEPASS_H

#include "llvm/ADT/StringRef.h"

namespace lanefuzz {

inline constexpr llvm::StringLiteral reducePassName =
    "test-gpu-subgroup-reduce-lowering";

/// Registers a pass with that name and its options, unless there is one.
void registerSubgroupReducePass();

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_SUBGROUPREDUCEPASS_H
