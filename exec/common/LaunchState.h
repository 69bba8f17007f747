// What the workgroups of a launch share: global memory, the races, and how the
// launch ends.

#ifndef LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H
#define LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H

#include "exec/common/FeatureTracer.h"
#include "exec/common/Garbage.h"
#include "exec/common/Memory.h"
#include "launch/Launch.h"

#include <map>

#include "llvm/ADT/DenseSet.h"

namespace lanefuzz::common {

/// Why a workgroup failed.
struct Failure {
  LaunchResult::Status status;
  /// As in `LaunchResult`.
  std::string reason;
  /// The start of the detail. The instructions follow it.
  std::string detail;
  std::optional<Site> site;
  /// For a hazard, the instruction that `site` comes too soon after.
  std::optional<Site> earlierSite;
};

/// Two accesses that conflict.
struct ConflictRecord {
  Conflict conflict;
  AccessRecord first, second;
  /// Null for shared memory.
  const Memory::Region *region;
  uint64_t offset;
};

/// An emulator sets it up on one thread. Then workgroups use it from several.
class LaunchState {
public:
  explicit LaunchState(const Launch &launch);

  /// The copy of an argument that the kernel works on.
  llvm::MutableArrayRef<uint8_t> argument(size_t index) {
    return result.arguments[index].bytes;
  }
  /// Gives an argument an address: 0 for a null pointer, and that of a constant
  /// for a scalar.
  uint64_t mapArgument(size_t index);

  /// Has the region's accesses checked from now on.
  ShadowMemory &addShadow(Memory::Region &region);
  void addConflict(const ConflictRecord &record);
  void addCompareAndSwap(const Memory::Region *region, uint64_t offset,
                         uint32_t workgroup, unsigned thread);
  /// Workgroups after this one stop too, unless the failure lets it go on.
  void addFailure(uint32_t workgroup, Failure failure, bool stops);
  /// A read past the end of a buffer that gave garbage.
  void addOverread(Failure failure);
  void addRules(const UnverifiedRules &rules);

  bool mayRun(uint32_t workgroup) const {
    return workgroup < workgroupEnd.load(std::memory_order_relaxed);
  }
  bool isStopping() const { return workgroupEnd != UINT32_MAX; }
  /// Makes the atomic accesses to an address take turns.
  std::mutex &atomicMutex(uint64_t address) {
    return atomicMutexes[address / 16 % atomicMutexes.size()];
  }

  using Describe = llvm::function_ref<CodeLocation(Site)>;
  LaunchResult finish(Describe describe);

  const Launch &launch;
  const Garbage garbage;
  Memory memory;
  SyncGraph syncGraph;
  /// Stays empty unless the launch traces.
  FeatureTracer tracer;

  /// A region that was read before its first write, so that those reads went
  /// unchecked. The launch then stops, to start again.
  std::optional<unsigned> lateShadow;
  std::optional<Failure> overread;
  /// Makes what an overread gives differ in every bit.
  bool invertsPadding = false;

private:
  /// A region, eight bytes of it, a workgroup, and 64 of its threads.
  using SwapKey =
      std::tuple<const Memory::Region *, uint64_t, uint32_t, unsigned>;

  bool isFirstGuess(const ConflictRecord &record) const;
  void stopFrom(uint32_t workgroup);
  void keepWorst(uint32_t workgroup, Failure failure);
  Race raceOf(const ConflictRecord &record, Describe describe) const;

  LaunchResult result;
  std::mutex mutex;
  std::array<std::mutex, 16> atomicMutexes;
  std::atomic<uint32_t> workgroupEnd = UINT32_MAX;
  std::optional<Failure> failure;
  uint32_t failedWorkgroup = 0;
  std::map<std::pair<Site, Site>, ConflictRecord> conflicts;
  llvm::DenseSet<SwapKey> swaps;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H
