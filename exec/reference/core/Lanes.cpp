// Ballots, reductions and reads of a single lane.

#include "exec/reference/core/Lanes.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::APInt;

namespace lanefuzz {

State weakestState(const Lane *values, const LaneSet &lanes) {
  State state = State::Defined;
  for (unsigned lane : lanes)
    state = std::max(state, values[lane].state);
  return state;
}

LaneSet whereSet(const Lane *predicates, const LaneSet &lanes) {
  return lanes.where([&](unsigned lane) { return predicates[lane].bits; });
}

void fill(Lane *values, const LaneSet &lanes, Lane value) {
  for (unsigned lane : lanes)
    values[lane] = value;
}

std::optional<uint64_t> uniformValue(const Lane *values, const LaneSet &lanes) {
  Lane first = values[lanes.lowest()];
  if (!first.isDefined() ||
      llvm::any_of(lanes, [&](unsigned lane) { return values[lane] != first; }))
    return std::nullopt;
  return first.bits;
}

Lane reduceLanes(llvm::StringRef kind, unsigned bits, const Lane *values,
                 const LaneSet &lanes) {
  namespace ops = llvm::APIntOps;
  using Combine = std::function<APInt(const APInt &, const APInt &)>;
  static const llvm::StringMap<Combine> combiners = {
      {"add", std::plus()},    {"mul", std::multiplies()},
      {"and", std::bit_and()}, {"or", std::bit_or()},
      {"xor", std::bit_xor()}, {"min", ops::smin},
      {"minsi", ops::smin},    {"max", ops::smax},
      {"maxsi", ops::smax},    {"umin", ops::umin},
      {"minui", ops::umin},    {"umax", ops::umax},
      {"maxui", ops::umax}};
  if (kind == "sub") {
    Lane sum = reduceLanes("add", bits, values, lanes);
    return {-sum.bits & llvm::maxUIntN(bits), sum.state};
  }
  const Combine &combine = combiners.at(kind);
  APInt result(bits, values[lanes.lowest()].bits);
  for (unsigned lane : llvm::drop_begin(lanes))
    result = combine(result, APInt(bits, values[lane].bits));
  return {result.getZExtValue(), weakestState(values, lanes)};
}

uint64_t identityOf(llvm::StringRef kind, unsigned bits) {
  if (kind == "and" || kind == "umin")
    return llvm::maxUIntN(bits);
  if (kind == "min" || kind == "max")
    return llvm::maxIntN(bits) + (kind == "max");
  return kind == "mul";
}

Lane ballotOf(const Lane *predicates, const LaneSet &active, unsigned bits) {
  return {whereSet(predicates, active).bitsFrom(0, bits),
          weakestState(predicates, active)};
}

Route routeReadLane(const LaneSet &active, const Lane *indices) {
  std::optional<uint64_t> lane = uniformValue(indices, active);
  return lane ? routeIfActive(active, int64_t(*lane)) : Route();
}

} // namespace lanefuzz
