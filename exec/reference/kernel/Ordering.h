// Which accesses to memory happen before which, by LLVM's memory model, and the
// check for races that rests on it.
//
// A fence counts for the earlier accesses of its whole wave. Within a wave the
// order is kept for each pair of lanes. Without lockstep that is more than
// hardware promises, so an order that may rest on it is noted.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_ORDERING_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_ORDERING_H

#include "exec/reference/kernel/Scalar.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace llvm {
class Instruction;
} // namespace llvm

namespace lanefuzz::kernelref {

/// The threads with which an access is atomic. `Thread` is a plain access.
enum class Scope : uint8_t { Wave, Workgroup, Device, Thread };

/// One instruction that a wave ran on memory. Its number serves as the time.
struct Event {
  const llvm::Instruction *instruction = nullptr;
  uint64_t lanes = 0;
  /// Numbered through the grid.
  uint32_t wave = 0;
  Scope scope = Scope::Thread;
  bool isVolatile = false;
};

/// One lane of an event. Event 0 stands for none.
struct Access {
  static constexpr uint32_t maxEvents = 1 << 26;

  explicit operator bool() const { return event != 0; }
  bool operator==(const Access &) const = default;

  uint32_t event : 26 = 0;
  uint32_t lane : 6 = 0;
};

/// The accesses to one byte with which a later one may race.
struct History {
  /// The last access, and the last from another lane, from another wave and
  /// from another workgroup.
  using Recent = std::array<Access, 4>;

  bool operator==(const History &) const = default;

  /// The last plain write that changed the byte, and the last that did not.
  Access write, rewrite;
  /// A write that changes nothing counts as a read.
  Recent reads, atomicReads, atomicWrites;
};

enum class AccessKind { Read, Write, Rewrite, AtomicRead, AtomicWrite };

/// For each wave, the time up to which its accesses have happened.
class Clock {
public:
  uint32_t timeOf(uint32_t wave) const;
  void raise(uint32_t wave, uint32_t time);
  void join(const Clock &other);

private:
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 4> times;
};

/// What has been released to one atomic location.
struct Releases {
  /// By scope, and by the wave or workgroup that the scope names.
  llvm::SmallDenseMap<std::pair<unsigned, uint32_t>, Clock, 2> clocks;
  /// With several releasing threads, as with a lock, the order that an acquire
  /// gives can be another in another execution.
  std::optional<uint64_t> releaser;
  bool hasSeveralReleasers = false;
};

/// The view of one wave.
struct WaveOrder {
  uint32_t wave = 0;
  Clock known;
  /// By scope: as of the last release fence, and for the next acquire fence.
  std::array<Clock, 3> released, acquirable;
  /// Of the last barrier that it has passed.
  uint32_t barrierTime = 0;
  /// When all its lanes last synchronized, and when each pair did.
  uint32_t syncTime = 0;
  std::vector<std::array<uint32_t, maxLanes>> pairSyncTimes;
  /// Each lane, with each thread from whose release it has read, and when a
  /// lane last did.
  llvm::DenseSet<std::pair<unsigned, uint64_t>> readFrom;
  uint32_t readTime = 0;
  /// Whether it has left a loop that waits, and whether it has acquired from a
  /// location with several releasers.
  bool hasWaited = false, hasCompeted = false;
};

/// What the earlier accesses to a byte mean for a new one.
struct Conflicts {
  Access race;
  /// Only the lockstep of a wave orders it after another access.
  bool needsLockstep = false;
  /// It is atomic, and can come before or after another atomic.
  bool isContended = false;
  /// Atomics order it after another access, but could order it before.
  bool dependsOnOrder = false;
  /// Nothing orders a load and a store that leaves the value as it is.
  bool racesHarmlessly = false;
  /// The atomics that order it after another access may be other lanes'.
  bool needsOtherLanes = false;
};

class Ordering {
public:
  Ordering(unsigned wavesPerGroup, bool hasLockstep)
      : wavesPerGroup(wavesPerGroup), hasLockstep(hasLockstep) {}

  uint32_t now() const { return events.size() - 1; }
  void begin(const Event &event) { events.push_back(event); }
  const Event &eventOf(Access access) const { return events[access.event]; }

  /// Checks an access of the current event, and adds it to the history.
  void record(const WaveOrder &order, unsigned lane, AccessKind kind,
              History &history, Conflicts &conflicts) const;

  void releaseFence(WaveOrder &order, Scope scope) const;
  static void acquireFence(WaveOrder &order, Scope scope);
  void synchronizeLanes(WaveOrder &order, uint64_t lanes, bool areAll);
  /// For every atomic write and read. A relaxed one still works with fences.
  void release(const WaveOrder &order, unsigned lane, Scope scope,
               bool isRelease, Releases &location) const;
  void acquire(WaveOrder &order, unsigned lane, Scope scope, bool isAcquire,
               const Releases &location) const;

private:
  enum class Relation { Always, ByAtomics, ByLockstep, Unordered };

  Relation relate(const WaveOrder &order, unsigned lane, Access earlier) const;
  bool needsOtherLanes(const WaveOrder &order, unsigned lane,
                       Access earlier) const;
  void remember(History::Recent &recent, Access access) const;
  /// Names the threads that have this scope in common with the wave.
  uint32_t domainOf(unsigned scope, uint32_t wave) const;

  unsigned wavesPerGroup;
  bool hasLockstep;
  /// By wave: when any of its lanes last synchronized.
  llvm::DenseMap<uint32_t, uint32_t> lastSyncTimes;
  std::deque<Event> events = {Event()};
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_ORDERING_H
