// A workgroup in progress, as an emulator's waves see it: memory with its
// checks, the barrier, and the ways to fail.

#ifndef LANEFUZZ_EXEC_COMMON_WORKGROUP_H
#define LANEFUZZ_EXEC_COMMON_WORKGROUP_H

#include "exec/common/LaunchState.h"

#include "llvm/ADT/Twine.h"

namespace lanefuzz::common {

class Workgroup {
public:
  /// `sharedShadow` is null if races are not checked.
  Workgroup(LaunchState &state, uint32_t number, WaveShape wave,
            size_t sharedBytes, ShadowMemory *sharedShadow);
  Workgroup(const Workgroup &) = delete;
  Workgroup &operator=(const Workgroup &) = delete;

  // Each access returns false if it faults, and the workgroup then stops. An
  // address in shared memory counts from 0.

  bool load(Space space, uint64_t address, llvm::MutableArrayRef<uint8_t> into,
            const Access &access);
  bool store(Space space, uint64_t address, llvm::ArrayRef<uint8_t> from,
             const Access &access);
  /// A read-modify-write of at most 16 bytes, which `change` edits in place.
  bool update(Space space, uint64_t address, unsigned size,
              const Access &access,
              llvm::function_ref<void(llvm::MutableArrayRef<uint8_t>)> change);
  /// A loop of compare-and-swap starts from a plain load, which is only a
  /// guess. So what this thread's wave has loaded from there races with no
  /// atomic.
  void noteCompareAndSwap(Space space, uint64_t address, unsigned thread);
  size_t sharedSize() const { return shared.size(); }

  /// Threads come to the barrier of the whole workgroup. Returns what they give
  /// to `hasPassed`. Threads that have exited never come.
  uint64_t arriveAtBarrier(unsigned threads, Site site);
  bool hasPassed(uint64_t ticket) const { return barriersPassed > ticket; }

  /// Each of these stops the workgroup. The first reason is kept.
  void fault(const llvm::Twine &reason, std::optional<Site> site = {}) {
    stop({Status::Fault, reason.str(), {}, site});
  }
  void hang(const llvm::Twine &reason, std::optional<Site> site = {}) {
    stop({Status::Hang, reason.str(), {}, site});
  }
  void unsupported(const llvm::Twine &reason, std::optional<Site> site = {}) {
    stop({Status::Unsupported, reason.str(), {}, site});
  }
  void stop(Failure why);
  bool stopped() const { return failure.has_value(); }
  /// All waves that have not ended wait for each other.
  void reportDeadlock();

  /// The code lacks a wait. The workgroup goes on, since a later fault counts
  /// for more. Only the first is kept.
  void reportHazard(const llvm::Twine &reason, Site site, Site earlierSite);
  bool hasHazard() const { return reportedHazard; }

  /// Counts an instruction in `executed`, and stops past the budget.
  bool countInstruction(uint64_t &executed, Site site) {
    if (executed++ < launch.instructionBudget)
      return true;
    hang("exceeded the instruction budget", site);
    return false;
  }

  /// A new value for what the specification leaves undefined.
  uint64_t undefined() { return undefinedValues.next(); }
  /// Notes that the run depends on an unverified rule, and says whether to use
  /// its less likely behaviour.
  bool usesAlternative(const std::string &rule);

  LaunchState &state;
  const Launch &launch;
  const uint32_t number;
  const Index3 id;
  const unsigned threads;
  /// Its own, which the waves fork by keys below 2^32.
  const Garbage garbage;
  HappensBefore order;

  std::optional<Failure> failure;
  UnverifiedRules rulesUsed;
  /// An atomic read gave what it gave last time, so the thread probably waits
  /// for another, and should end its turn. The emulator may clear it.
  bool isSpinning = false;
  /// How often that was so in global memory.
  uint64_t globalSpins = 0;

private:
  using Status = LaunchResult::Status;

  /// The bytes that an access reaches.
  struct Place {
    /// Null for shared memory.
    Memory::Region *region;
    uint8_t *memory;
    uint64_t offset;
    size_t size;
  };

  std::optional<Place> locate(Space space, uint64_t address, size_t size,
                              const Access &access);
  Failure outOfBounds(Space space, uint64_t address, size_t size,
                      const Access &access) const;
  /// Returns whether it carried out the store.
  bool checkRaces(const Place &place, const Access &access,
                  const uint8_t *stored);
  std::unique_lock<std::mutex> lockIfAtomic(Space space, uint64_t address,
                                            const Access &access);
  void noteAtomicRead(Space space, uint64_t address,
                      llvm::ArrayRef<uint8_t> value, const Access &access);

  std::vector<uint8_t> shared;
  ShadowMemory *sharedShadow;
  Random undefinedValues;
  bool reportedHazard = false;
  llvm::DenseSet<std::pair<Site, Site>> reportedPairs;
  /// Hashes of recent atomic reads. Empty until there is one.
  std::vector<uint64_t> recentReads;

  uint64_t barriersPassed = 0;
  unsigned threadsAtBarrier = 0;
  Site barrierSite = 0;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_WORKGROUP_H
