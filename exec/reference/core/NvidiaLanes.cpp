// Member masks, shuffles, votes and matches.

#include "exec/reference/core/NvidiaLanes.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace lanefuzz {

StringRef MemberGroups::problem() const {
  return lacksOwnLane  ? "needs each lane in its own, defined member mask"
         : lacksMember ? "needs every member to arrive with the same mask"
                       : "";
}

MemberGroups groupByMask(const Lane *masks, const LaneSet &present,
                         const LaneSet &active) {
  MemberGroups members;
  for (unsigned lane : active) {
    Lane mask = masks[lane];
    members.lacksOwnLane = !mask.isDefined() || !(mask.bits >> lane & 1);
    if (members.lacksOwnLane)
      break;
    if (llvm::any_of(members.groups, [&](const LaneSet &group) {
          return group.contains(lane);
        }))
      continue;
    members.groups.push_back(
        present.where([&](unsigned other) { return mask.bits >> other & 1; }));
    members.lacksMember =
        llvm::any_of(members.groups.back(), [&](unsigned member) {
          return !active.contains(member) || masks[member] != mask;
        });
    if (members.lacksMember)
      break;
  }
  return members;
}

/// A warp is cut into segments. A lane reads from no higher than the clamp
/// within its segment, or for `up` from no lower. Otherwise it keeps its value.
std::pair<Route, Lane> routeShuffle(StringRef kind, Lane offset, Lane packed,
                                    const LaneSet &group, int lane) {
  int distance = int(offset.bits % 32);
  int clamp = int(packed.bits % 32);
  int segmentBits = int(packed.bits / 256 % 32);
  auto inOwnSegment = [&](int place) {
    return (lane & segmentBits) | (place & ~segmentBits);
  };
  int source = kind == "up"     ? lane - distance
               : kind == "down" ? lane + distance
               : kind == "bfly" ? lane ^ distance
                                : inOwnSegment(distance);
  bool inRange = kind == "up" ? source >= inOwnSegment(clamp)
                              : source <= inOwnSegment(clamp);
  State state = std::max(offset.state, packed.state);
  return {routeIfActive(group, inRange ? source : lane).weakenedTo(state),
          {inRange, state}};
}

Lane voteOf(StringRef kind, const Lane *predicates, const LaneSet &group) {
  Lane ballot = ballotOf(predicates, group, 32);
  bool any = ballot.bits != 0, all = ballot.bits == group.bitsFrom(0, 32);
  if (kind == "ballot")
    return ballot;
  return {kind == "any"   ? any
          : kind == "all" ? all
                          : all || !any,
          ballot.state};
}

Lane matchAny(const Lane *values, const LaneSet &group, unsigned lane) {
  LaneSet alike = group.where(
      [&](unsigned other) { return values[other].bits == values[lane].bits; });
  return {alike.bitsFrom(0, 32), weakestState(values, group)};
}

std::array<Lane, 2> matchAll(const Lane *values, const LaneSet &group) {
  Lane alike = matchAny(values, group, group.lowest());
  bool all = alike.bits == group.bitsFrom(0, 32);
  return {Lane{all ? alike.bits : 0, alike.state}, Lane{all, alike.state}};
}

uint64_t laneMaskOf(StringRef relation, unsigned lane) {
  uint32_t own = 1u << lane, lower = own - 1, higher = ~(own | lower);
  return (relation.contains('e') ? own : 0) |
         (relation.front() == 'l' ? lower : 0) |
         (relation.front() == 'g' ? higher : 0);
}

} // namespace lanefuzz
