// The meaning of AMD's cross-lane operations other than DPP16.

#include "exec/reference/core/AmdLanes.h"

#include "launch/ChipFeature.h"

#include "llvm/Support/MathExtras.h"

namespace lanefuzz {

/// For an operation that reads 0 from a lane that is not active.
static Route routeOrZero(const LaneSet &active, unsigned source) {
  return active.contains(source) ? Route::value(source) : Route::zero();
}

static Route routeWithFlags(InactiveSource flags, const LaneSet &active,
                            unsigned source, Route unwritten) {
  return active.contains(source) ? Route::value(source)
         : flags.fetchesInactive ? Route()
         : flags.boundCtrl       ? Route::zero()
                                 : unwritten;
}

Route routeDpp8(int64_t selectors, const LaneSet &active, unsigned lane) {
  return routeOrZero(active, lane / 8 * 8 + (selectors >> lane % 8 * 3 & 7));
}

Lane permlaneSelector(std::optional<uint64_t> low, std::optional<uint64_t> high,
                      unsigned lane) {
  if (!low || !high)
    return {};
  return Lane::defined((lane % 16 < 8 ? *low : *high) >> lane % 8 * 4);
}

Route routePermlane(bool across, Lane place, InactiveSource flags,
                    const LaneSet &active, unsigned lane) {
  unsigned source = (lane / 16 ^ unsigned(across)) * 16 + place.bits % 16;
  return routeWithFlags(flags, active, source, Route::old(lane))
      .weakenedTo(place.state);
}

Route routePermlane64(const LaneSet &active, unsigned lane) {
  return routeIfActive(active, (lane + 32) % 64);
}

/// Under a partial EXEC the swaps follow MLIR's documentation here. AMD's
/// manual has them ignore EXEC.
static State certaintyOfSwap(const Target &target, const LaneSet &active) {
  return active.size() == target.waveSize ? State::Defined : State::Disputed;
}

Route routeSwap(unsigned rowLength, unsigned result, InactiveSource flags,
                const Target &target, const LaneSet &active, unsigned lane) {
  Route route = Route::old(lane);
  if (lane / rowLength % 2 != result)
    route = routeWithFlags(flags, active, lane ^ rowLength, route);
  return route.weakenedTo(certaintyOfSwap(target, active));
}

Route routeSwapOwnRows(unsigned rowLength, InactiveSource flags,
                       const Target &target, const LaneSet &active,
                       unsigned lane) {
  return routeWithFlags(flags, active, lane ^ rowLength, Route())
      .weakenedTo(certaintyOfSwap(target, active));
}

/// By masks, within quads, by rotation, or for an FFT. The last two leave the
/// bits of `mask` as they are.
static unsigned swizzledPlace(unsigned pattern, unsigned place) {
  unsigned mask = pattern % 32, second = pattern / 32 % 32;
  if (pattern < 0x8000)
    return ((place & mask) | second) ^ pattern / 1024;
  if (pattern < 0xc000)
    return place / 4 * 4 + (pattern >> place % 4 * 2) % 4;
  if (pattern < 0xe000) {
    bool right = pattern / 1024 % 2;
    return (place & mask) |
           ((right ? place + 32 - second : place + second) & ~mask);
  }
  unsigned reversed = llvm::reverseBits<uint8_t>(place) >> 3;
  return reversed >> llvm::popcount(mask) | (place & mask);
}

/// A swizzle stays within 32 lanes.
Route routeSwizzle(unsigned pattern, const LaneSet &active, unsigned lane) {
  return routeOrZero(active,
                     lane / 32 * 32 + swizzledPlace(pattern, lane % 32) % 32);
}

static unsigned addressedLane(const Lane *addresses, const Target &target,
                              unsigned lane) {
  unsigned group =
      target.has(ChipFeature::HalfWavePermute) ? 32 : target.waveSize;
  return lane / group * group + addresses[lane].bits / 4 % group;
}

/// The ISA gives 0 from an inactive lane. LLVM promises nothing of the kind,
/// and on purpose folds the operation in ways that give something else.
Route routeBackwardPermute(const Lane *addresses, const Target &target,
                           const LaneSet &active, unsigned lane) {
  unsigned source = addressedLane(addresses, target, lane);
  return routeOrZero(active, source)
      .weakenedTo(active.contains(source) ? State::Defined : State::Disputed)
      .weakenedTo(addresses[lane].state);
}

/// Of several senders the highest wins.
std::array<Route, LaneSet::capacity>
routeForwardPermute(const Lane *addresses, const Target &target,
                    const LaneSet &active) {
  State state = weakestState(addresses, active);
  std::array<Route, LaneSet::capacity> routes;
  routes.fill(Route::zero().weakenedTo(state));
  for (unsigned lane : active)
    routes[addressedLane(addresses, target, lane)] =
        Route::value(lane).weakenedTo(state);
  return routes;
}

Route routeWaveShuffle(Lane index, const Target &target,
                       const LaneSet &active) {
  return routeIfActive(active, int64_t(index.bits % target.waveSize))
      .weakenedTo(index.state);
}

std::optional<unsigned> writtenLane(const Lane *values, const Lane *indices,
                                    const Target &target,
                                    const LaneSet &active) {
  std::optional<uint64_t> chosen = uniformValue(indices, active);
  if (!uniformValue(values, active) || !chosen || *chosen >= target.waveSize)
    return std::nullopt;
  return *chosen;
}

Lane countLowerLanes(unsigned first, Lane mask, Lane base, unsigned lane) {
  unsigned lower = std::clamp(lane, first, first + 32) - first;
  uint32_t count =
      base.bits +
      llvm::popcount(mask.bits & llvm::maskTrailingOnes<uint64_t>(lower));
  return {count, std::max(mask.state, base.state)};
}

Lane inverseBallotOf(std::optional<uint64_t> uniformMask, unsigned lane) {
  return uniformMask ? Lane::defined(*uniformMask >> lane & 1) : Lane();
}

Route routePermlaneShuffle(llvm::StringRef kind,
                           std::optional<uint64_t> distance,
                           std::optional<uint64_t> width, const LaneSet &active,
                           unsigned lane) {
  if (!distance || !width || !llvm::isPowerOf2_64(*width) || *width > 32 ||
      *distance >= *width)
    return {};
  uint64_t own = lane % *width;
  uint64_t source = kind == "bcast" ? *distance
                    : kind == "up"  ? own - *distance
                    : kind == "xor" ? own ^ *distance
                                    : own + *distance;
  return routeIfActive(active,
                       int64_t(source < *width ? lane - own + source : lane));
}

Lane quadVoteOf(const Lane *predicates, const LaneSet &active, unsigned lane) {
  LaneSet quad =
      active.where([&](unsigned other) { return other / 4 == lane / 4; });
  return {!whereSet(predicates, quad).empty(), weakestState(predicates, quad)};
}

Lane wholeQuadsOf(std::optional<uint64_t> uniformMask) {
  if (!uniformMask)
    return {};
  uint64_t whole = 0;
  for (uint64_t quad = 15; quad != 0; quad <<= 4)
    whole |= *uniformMask & quad ? quad : 0;
  return Lane::defined(whole);
}

} // namespace lanefuzz
