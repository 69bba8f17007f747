// Counts the arrivals at barriers, and tells the race detector what they order.

#include "exec/ptx/Barriers.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// The sources are the barrier, perhaps a count, and a reduction's predicate.
static bool hasCount(const Instruction &op) {
  return op.sources.size() - op.results.size() == 2;
}

void Barriers::arrive(Warp &warp, LaneMask lanes) {
  const Thread &first = warp.threads[std::countr_zero(lanes)];
  const Instruction &op = first.instruction();
  uint64_t number = first.read(op.sources[0]);
  uint64_t count = hasCount(op) ? first.read(op.sources[1]) : 0;
  if (number >= barriers.size())
    return first.fault("a barrier number above 15");
  if (hasCount(op) && (count == 0 || count % warpSize != 0))
    return first.fault("a barrier's count is not a multiple of the warp size");

  Barrier &barrier = barriers[number];
  if (barrier.arrived != 0 && barrier.expected != count)
    return first.unsupported("arrivals at one barrier with different counts");
  barrier.expected = count;
  forEachLane(lanes, [&](unsigned lane) {
    const Thread &thread = warp.threads[lane];
    const Instruction &own = thread.pc == first.pc ? op : thread.instruction();
    if (thread.read(own.sources[0]) != number ||
        own.onlyArrives != op.onlyArrives)
      thread.fault("the threads of a warp wait at different barriers");
    if (!own.results.empty()) {
      ++barrier.votes;
      barrier.trueVotes += thread.read(own.sources.back());
    }
  });

  if (count == 0) {
    barrier.arrived += std::popcount(lanes);
    workgroup.arriveAtBarrier(std::popcount(lanes), first.site());
  } else {
    // A count is in whole warps, however many of their threads are left.
    barrier.arrived += warpSize;
    warp.meet(lanes, /*ordersMemory=*/true);
    if (workgroup.launch.checksRaces)
      barrier.released = workgroup.order.join(
          barrier.released, workgroup.order.release(first.index));
  }
  if (op.onlyArrives)
    warp.resume(lanes);
  else
    barrier.waiting.emplace_back(&warp, lanes);
  if (barrier.arrived == (count == 0 ? workgroup.threads : count))
    complete(barrier);
}

void Barriers::complete(Barrier &barrier) {
  auto finish = [&](Thread &thread) {
    workgroup.order.acquire(thread.index, barrier.released);
    const Instruction &op = thread.instruction();
    if (!op.results.empty())
      thread.write(op.results[0],
                   op.logic == Logic::And  ? barrier.trueVotes == barrier.votes
                   : op.logic == Logic::Or ? barrier.trueVotes != 0
                                           : barrier.trueVotes);
  };
  for (const auto &[warp, lanes] : barrier.waiting) {
    if (barrier.released || barrier.votes != 0)
      forEachLane(lanes, [&](unsigned lane) { finish(warp->threads[lane]); });
    warp->resume(lanes);
  }
  barrier.arrived = barrier.votes = barrier.trueVotes = 0;
  barrier.released = nullptr;
  barrier.waiting.clear();
}

} // namespace lanefuzz::ptx
