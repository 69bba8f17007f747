// The meaning of NVIDIA's cross-lane operations, from the PTX ISA. A `group` is
// the lanes that name each other in their member mask.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_NVIDIALANES_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_NVIDIALANES_H

#include "exec/reference/core/Lanes.h"

#include <array>

namespace lanefuzz {

struct MemberGroups {
  /// Why the operation is undefined, or empty.
  llvm::StringRef problem() const;
  /// PTX does not say what several masks in one instruction do.
  State certainty() const {
    return groups.size() > 1 ? State::Disputed : State::Defined;
  }

  llvm::SmallVector<LaneSet, 1> groups;
  bool lacksOwnLane = false, lacksMember = false;
};

/// Only lanes that are `present` are waited for.
MemberGroups groupByMask(const Lane *masks, const LaneSet &present,
                         const LaneSet &active);

/// `kind` is "up", "down", "bfly" or "idx". Also gives whether the source is in
/// range.
std::pair<Route, Lane> routeShuffle(llvm::StringRef kind, Lane offset,
                                    Lane packed, const LaneSet &group,
                                    int lane);
/// `kind` is "ballot", "any", "all" or "uni".
Lane voteOf(llvm::StringRef kind, const Lane *predicates, const LaneSet &group);
Lane matchAny(const Lane *values, const LaneSet &group, unsigned lane);
/// The mask and the predicate.
std::array<Lane, 2> matchAll(const Lane *values, const LaneSet &group);
/// `relation` is "eq", "le", "lt", "ge" or "gt".
uint64_t laneMaskOf(llvm::StringRef relation, unsigned lane);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_NVIDIALANES_H
