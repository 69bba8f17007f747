// The core of the lane semantics works on plain lanes, and serves the readers
// of both MLIR and LLVM IR. This is what all cross-lane operations share.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_LANES_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_LANES_H

#include "exec/reference/Lane.h"
#include "exec/reference/LaneSet.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace lanefuzz {

/// Where an operation that moves values takes the result of one lane from. A
/// route says nothing of the value, so each reader moves what it knows of one.
struct Route {
  enum class From : uint8_t {
    Poison,
    Zero,
    /// The operand that is moved.
    Value,
    /// The operand that a lane keeps if it is not written.
    Old,
  };

  static Route zero() { return {From::Zero}; }
  static Route value(unsigned lane) { return {From::Value, uint8_t(lane)}; }
  static Route old(unsigned lane) { return {From::Old, uint8_t(lane)}; }

  Route weakenedTo(State state) const {
    return {from, lane, std::max(limit, state)};
  }

  From from = From::Poison;
  uint8_t lane = 0;
  /// The result is trusted no further than this.
  State limit = State::Defined;
};

/// The lane at the end of a route. Without `old`, such a route gives poison.
inline Lane follow(Route route, const Lane *value, const Lane *old) {
  Lane result;
  if (route.from == Route::From::Value)
    result = value[route.lane];
  else if (route.from == Route::From::Old && old)
    result = old[route.lane];
  else if (route.from == Route::From::Zero)
    result = Lane::defined(0);
  return result.weakenedTo(route.limit);
}

/// The route of each active lane.
using Routing = llvm::function_ref<Route(unsigned lane)>;

/// The state of a result that depends on all these lanes.
State weakestState(const Lane *values, const LaneSet &lanes);
LaneSet whereSet(const Lane *predicates, const LaneSet &lanes);
void fill(Lane *values, const LaneSet &lanes, Lane value);
/// Nothing unless the value is defined and the same in all these lanes.
std::optional<uint64_t> uniformValue(const Lane *values, const LaneSet &lanes);

/// `kind` is such as "add", "umin" or "minui".
Lane reduceLanes(llvm::StringRef kind, unsigned bits, const Lane *values,
                 const LaneSet &lanes);
/// The result of `reduceLanes` for no lanes.
uint64_t identityOf(llvm::StringRef kind, unsigned bits);
/// Lanes from `bits` on have no bit.
Lane ballotOf(const Lane *predicates, const LaneSet &active, unsigned bits);

inline Route routeIfActive(const LaneSet &active, int64_t source) {
  return active.contains(source) ? Route::value(source) : Route();
}
inline Route routeFirstLane(const LaneSet &active) {
  return Route::value(active.lowest());
}
/// Poison unless the index is uniform and names an active lane.
Route routeReadLane(const LaneSet &active, const Lane *indices);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_LANES_H
