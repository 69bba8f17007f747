// Says which earlier accesses are ordered before what a thread of one workgroup
// does now: by program order, by barriers, or by a release that it has seen.

#ifndef LANEFUZZ_EXEC_COMMON_HAPPENSBEFORE_H
#define LANEFUZZ_EXEC_COMMON_HAPPENSBEFORE_H

#include "exec/common/SyncGraph.h"

#include "llvm/ADT/ArrayRef.h"

namespace lanefuzz::common {

struct WaveShape {
  /// A power of two.
  unsigned lanes;
  /// Whether all lanes finish an instruction before any starts the next.
  bool runsInStep;
};

class HappensBefore {
public:
  HappensBefore(SyncGraph &graph, uint32_t workgroup, unsigned threads,
                WaveShape wave);

  AccessRecord record(const Access &access) const {
    // GCC 12 cannot initialize a bit-field of a scoped enum from a list.
    AccessRecord made = {workgroup, now, access.site};
    made.kind = access.kind;
    made.scope = access.scope;
    made.thread = access.thread;
    made.step = access.step;
    return made;
  }
  uint32_t time() const { return now; }

  /// Whether program order covers both threads.
  bool inOneStream(unsigned first, unsigned second) const {
    return (first ^ second) >> streamShift == 0;
  }
  bool inOneWave(unsigned first, unsigned second) const {
    return (first ^ second) < wave.lanes;
  }
  bool runsInStep() const { return wave.runsInStep; }

  bool isOrdered(const AccessRecord &earlier, unsigned thread) {
    if (earlier.workgroup == workgroup &&
        (earlier.time < barrierTime || inOneStream(earlier.thread, thread)))
      return true;
    return isOrderedInWave(earlier, thread) || isAcquired(earlier, thread);
  }

  /// All threads of the workgroup have met.
  void passBarrier();
  /// These lanes of the wave that starts at `firstThread` have met, at an
  /// instruction that orders memory.
  void synchronizeLanes(unsigned firstThread, llvm::ArrayRef<uint8_t> lanes);
  /// They have met to exchange values. That promises no order of memory, but a
  /// load from before it cannot see a store from after it.
  void exchangeLanes(unsigned firstThread, llvm::ArrayRef<uint8_t> lanes);

  /// The thread's accesses so far, and all that is ordered before them.
  const SyncNode *release(unsigned thread);
  void acquire(unsigned thread, const SyncNode *node);
  const SyncNode *join(const SyncNode *first, const SyncNode *second) {
    return graph.join(first, second);
  }

  /// The thread's later atomic writes release what it has done so far.
  void fence(unsigned thread, Scope scope);
  /// An atomic read acquires what was released at its address. It is not asked
  /// for a fence of its own, which much code that works leaves out.
  void noteAtomicRead(Space space, uint64_t address, const Access &access);
  void noteAtomicWrite(Space space, uint64_t address, const Access &access);
  /// An atomic read has seen a store that may have been a release.
  void acquireStore(unsigned thread, const AccessRecord &store);

  /// The thread comes to a barrier without a wait for this store, which it made
  /// at `time`.
  void noteUnfinishedStore(unsigned thread, Site site, uint32_t time);
  /// Whether another wave may miss the store, although a barrier lies between.
  bool wasUnfinished(const AccessRecord &store, unsigned thread) const {
    return !unfinished.empty() && findUnfinished(store, thread);
  }

private:
  /// A thread, or a wave that runs in step.
  struct Stream {
    const SyncNode *acquired = nullptr;
    /// An atomic read acquires from its workgroup and from the device.
    std::array<const SyncNode *, 2> lastAcquired{};
    /// For the workgroup and for the device. Each joins the graph only when an
    /// atomic write needs it.
    struct Fence {
      std::optional<SyncNode> state;
      const SyncNode *node = nullptr;
    } fences[2];
  };

  struct UnfinishedStore {
    unsigned thread;
    Site site;
    uint32_t time;
  };

  Stream &streamOf(unsigned thread) { return streams[thread >> streamShift]; }
  const SyncNode *acquiredBy(unsigned thread) const;
  SyncNode stateOf(unsigned thread);
  bool isOrderedInWave(const AccessRecord &earlier, unsigned thread) const;
  bool isAcquired(const AccessRecord &earlier, unsigned thread);
  bool findUnfinished(const AccessRecord &store, unsigned thread) const;

  SyncGraph &graph;
  const uint32_t workgroup;
  const unsigned threads;
  const WaveShape wave;
  const unsigned streamShift;

  uint32_t now = 1;
  uint32_t barrierTime = 0;
  // Each of these three is empty until it is needed.
  /// For each wave, when all its lanes last met.
  std::vector<uint32_t> waveTimes;
  /// For each thread and each lane of its wave, when they last met.
  std::vector<uint32_t> laneTimes;
  /// For each thread, when it last exchanged values.
  std::vector<uint32_t> exchangeTimes;

  llvm::DenseMap<unsigned, Stream> streams;
  /// What any thread had acquired before the last barrier.
  const SyncNode *acquiredByAll = nullptr;
  /// Whether a stream has acquired more since.
  bool hasAcquired = false;
  /// What is released to the workgroup, in each space.
  llvm::DenseMap<uint64_t, const SyncNode *> released[2];
  SyncSearch searchForAll;
  llvm::DenseMap<const SyncNode *, SyncSearch> searches;

  /// At the last barrier, and at the next.
  llvm::SmallVector<UnfinishedStore, 0> unfinished, unfinishedNext;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_HAPPENSBEFORE_H
