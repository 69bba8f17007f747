// Keeps a workgroup's clock, and what each of its threads has acquired.

#include "exec/common/HappensBefore.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::common {

HappensBefore::HappensBefore(SyncGraph &graph, uint32_t workgroup,
                             unsigned threads, WaveShape wave)
    : graph(graph), workgroup(workgroup), threads(threads), wave(wave),
      streamShift(wave.runsInStep ? Log2_32(wave.lanes) : 0) {}

bool HappensBefore::isOrderedInWave(const AccessRecord &earlier,
                                    unsigned thread) const {
  if (earlier.workgroup != workgroup || !inOneWave(earlier.thread, thread))
    return false;
  if (!waveTimes.empty() && earlier.time < waveTimes[thread / wave.lanes])
    return true;
  if (!laneTimes.empty() &&
      earlier.time <
          laneTimes[thread * wave.lanes + earlier.thread % wave.lanes])
    return true;
  return !exchangeTimes.empty() && !earlier.writes() &&
         earlier.time <
             std::min(exchangeTimes[thread], exchangeTimes[earlier.thread]);
}

const SyncNode *HappensBefore::acquiredBy(unsigned thread) const {
  auto stream = streams.find(thread >> streamShift);
  return stream == streams.end() ? nullptr : stream->second.acquired;
}

bool HappensBefore::isAcquired(const AccessRecord &earlier, unsigned thread) {
  if (acquiredByAll && searchForAll.contains(earlier))
    return true;
  const SyncNode *node = hasAcquired ? acquiredBy(thread) : nullptr;
  if (!node)
    return false;
  // A thread that takes a lock again and again leaves old searches behind.
  if (searches.size() > 2 * size_t(threads))
    searches.clear();
  SyncSearch &search = searches[node];
  search.addRoot(node);
  return search.contains(earlier);
}

void HappensBefore::passBarrier() {
  barrierTime = ++now;
  unfinished = std::exchange(unfinishedNext, {});
  if (!std::exchange(hasAcquired, false))
    return;
  for (Stream &stream : make_second_range(streams))
    acquiredByAll = join(acquiredByAll, std::exchange(stream.acquired, {}));
  searchForAll.addRoot(acquiredByAll);
  searches.clear();
}

void HappensBefore::synchronizeLanes(unsigned firstThread,
                                     ArrayRef<uint8_t> lanes) {
  ++now;
  if (hasAcquired) {
    const SyncNode *all = nullptr;
    for (unsigned lane : lanes)
      all = join(all, acquiredBy(firstThread + lane));
    for (unsigned lane : lanes)
      streamOf(firstThread + lane).acquired = all;
  }
  if (lanes.size() == std::min(wave.lanes, threads - firstThread)) {
    waveTimes.resize(divideCeil(threads, wave.lanes));
    waveTimes[firstThread / wave.lanes] = now;
    return;
  }

  laneTimes.resize(size_t(threads) * wave.lanes);
  auto timesOf = [&](unsigned lane) {
    return MutableArrayRef(laneTimes).slice(
        size_t(firstThread + lane) * wave.lanes, wave.lanes);
  };
  SmallVector<uint32_t, 128> merged(wave.lanes);
  for (unsigned lane : lanes) {
    for (auto [latest, time] : zip(merged, timesOf(lane)))
      latest = std::max(latest, time);
    merged[lane] = now;
  }
  for (unsigned lane : lanes)
    llvm::copy(merged, timesOf(lane).begin());
}

void HappensBefore::exchangeLanes(unsigned firstThread,
                                  ArrayRef<uint8_t> lanes) {
  ++now;
  exchangeTimes.resize(threads);
  for (unsigned lane : lanes)
    exchangeTimes[firstThread + lane] = now;
}

SyncNode HappensBefore::stateOf(unsigned thread) {
  // The last meeting with any lane stands for all of them, which may hide a
  // race but reports no false one.
  uint32_t waveTime = waveTimes.empty() ? 0 : waveTimes[thread / wave.lanes];
  if (!laneTimes.empty())
    waveTime = std::max(waveTime,
                        laneTimes[thread * wave.lanes + thread % wave.lanes]);
  auto around = [&](unsigned count, uint32_t time) {
    return Epoch{uint16_t(thread / count * count), uint16_t(count), time};
  };
  return {workgroup,
          {around(1 << streamShift, ++now), around(wave.lanes, waveTime),
           around(threads, barrierTime)},
          {acquiredByAll, acquiredBy(thread)}};
}

const SyncNode *HappensBefore::release(unsigned thread) {
  return graph.add(stateOf(thread));
}

void HappensBefore::acquire(unsigned thread, const SyncNode *node) {
  if (!node)
    return;
  Stream &stream = streamOf(thread);
  // A thread that spins must not make the graph grow.
  if (is_contained(stream.lastAcquired, node))
    return;
  stream.lastAcquired = {node, stream.lastAcquired[0]};
  const SyncNode *&acquired = stream.acquired;
  const SyncNode *before = acquired;
  acquired = join(acquired, node);
  hasAcquired = true;
  if (acquired != before)
    graph.noteAcquired(workgroup, node);
}

void HappensBefore::fence(unsigned thread, Scope scope) {
  Stream::Fence fence{stateOf(thread)};
  Stream &stream = streamOf(thread);
  stream.fences[0] = fence;
  if (scope == Scope::Device)
    stream.fences[1] = fence;
}

void HappensBefore::noteAtomicRead(Space space, uint64_t address,
                                   const Access &access) {
  acquire(access.thread, released[unsigned(space)].lookup(address));
  if (space == Space::Global && access.scope == Scope::Device)
    acquire(access.thread, graph.releasedAt(address));
}

void HappensBefore::noteAtomicWrite(Space space, uint64_t address,
                                    const Access &access) {
  auto stream = streams.find(access.thread >> streamShift);
  if (stream == streams.end())
    return;
  auto nodeOf = [&](Stream::Fence &fence) {
    if (fence.state && !fence.node)
      fence.node = graph.add(*fence.state);
    return fence.node;
  };
  if (const SyncNode *node = nodeOf(stream->second.fences[0])) {
    const SyncNode *&here = released[unsigned(space)][address];
    here = join(here, node);
  }
  if (space == Space::Global && access.scope == Scope::Device)
    if (const SyncNode *node = nodeOf(stream->second.fences[1]))
      graph.release(address, node);
}

void HappensBefore::acquireStore(unsigned thread, const AccessRecord &store) {
  // What the storing thread knew is not recorded. All that its workgroup did
  // until then, and has acquired, stands for it.
  unsigned count = store.workgroup == workgroup ? wave.lanes : threads;
  Epoch epoch{uint16_t(store.thread / count * count), uint16_t(count),
              store.time + 1};
  acquire(thread,
          graph.add(
              {store.workgroup, {epoch}, {graph.acquiredBy(store.workgroup)}}));
}

void HappensBefore::noteUnfinishedStore(unsigned thread, Site site,
                                        uint32_t time) {
  unfinishedNext.push_back({thread, site, time});
}

bool HappensBefore::findUnfinished(const AccessRecord &store,
                                   unsigned thread) const {
  return store.workgroup == workgroup && !inOneWave(store.thread, thread) &&
         any_of(unfinished, [&](const UnfinishedStore &entry) {
           return entry.site == store.site && entry.time <= store.time &&
                  inOneWave(entry.thread, store.thread);
         });
}

} // namespace lanefuzz::common
