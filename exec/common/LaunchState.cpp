// Collects the failures and races of all workgroups into one result.

#include "exec/common/LaunchState.h"

#include "launch/LaunchCheck.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::common {

using Status = LaunchResult::Status;

LaunchState::LaunchState(const Launch &launch)
    : launch(launch), garbage(launch.garbageSeed) {
  result.arguments = launch.arguments;
}

uint64_t LaunchState::mapArgument(size_t index) {
  Argument::Kind kind = launch.arguments[index].kind;
  if (kind == Argument::Kind::Null)
    return 0;
  bool isBuffer = kind == Argument::Kind::Buffer;
  return memory.map("argument " + std::to_string(index), argument(index),
                    /*writable=*/isBuffer, /*isArgument=*/isBuffer);
}

void LaunchState::stopFrom(uint32_t workgroup) {
  workgroupEnd = std::min<uint32_t>(workgroupEnd, workgroup);
}

ShadowMemory &LaunchState::addShadow(Memory::Region &region) {
  std::scoped_lock lock(mutex);
  if (!region.ownedShadow) {
    region.ownedShadow =
        std::make_unique<ShadowMemory>(region.bytes.size(), Space::Global);
    region.shadow = region.ownedShadow.get();
    if (region.wasReadWithoutShadow) {
      lateShadow = region.index;
      stopFrom(0);
    }
  }
  return *region.ownedShadow;
}

/// Where several apply, the first of these is the status.
static auto rankOf(Status status) {
  static constexpr Status order[] = {Status::Fault, Status::Invalid,
                                     Status::Hang, Status::Race,
                                     Status::Unsupported};
  return llvm::find(order, status) - order;
}

void LaunchState::keepWorst(uint32_t workgroup, Failure candidate) {
  if (failure && std::pair(rankOf(failure->status), failedWorkgroup) <=
                     std::pair(rankOf(candidate.status), workgroup))
    return;
  failure = std::move(candidate);
  failedWorkgroup = workgroup;
}

void LaunchState::addFailure(uint32_t workgroup, Failure failure, bool stops) {
  std::scoped_lock lock(mutex);
  keepWorst(workgroup, std::move(failure));
  if (stops)
    stopFrom(workgroup);
}

void LaunchState::addOverread(Failure failure) {
  std::scoped_lock lock(mutex);
  if (!overread)
    overread = std::move(failure);
}

void LaunchState::addRules(const UnverifiedRules &rules) {
  if (rules.empty())
    return;
  std::scoped_lock lock(mutex);
  result.rulesUsed.insert(rules.begin(), rules.end());
}

void LaunchState::addConflict(const ConflictRecord &record) {
  std::scoped_lock lock(mutex);
  Site first = record.first.site, second = record.second.site;
  auto [known, isNew] =
      conflicts.try_emplace(std::minmax(first, second), record);
  // The example is the same however the cores share the grid.
  if (record.second.workgroup < known->second.second.workgroup)
    known->second = record;
}

void LaunchState::addCompareAndSwap(const Memory::Region *region,
                                    uint64_t offset, uint32_t workgroup,
                                    unsigned thread) {
  std::scoped_lock lock(mutex);
  swaps.insert({region, offset / 8, workgroup, thread / 64});
}

bool LaunchState::isFirstGuess(const ConflictRecord &record) const {
  auto guesses = [&](const AccessRecord &load, const AccessRecord &other) {
    return !load.writes() && other.isAtomic() &&
           swaps.contains({record.region, record.offset / 8, load.workgroup,
                           load.thread / 64});
  };
  return guesses(record.first, record.second) ||
         guesses(record.second, record.first);
}

static const char *causeOf(const ConflictRecord &record) {
  switch (record.conflict) {
  case Conflict::SameInstruction:
    return "two lanes of one instruction store different values";
  case Conflict::StaleCache:
    return staleCacheCause;
  case Conflict::MissingWait:
    return "a barrier separates them, but the store is not waited for before "
           "the barrier";
  case Conflict::Unordered:
    break;
  }
  return record.first.workgroup == record.second.workgroup
             ? "no barrier orders them"
             : "they are in different workgroups, and no release orders them";
}

Race LaunchState::raceOf(const ConflictRecord &record,
                         Describe describe) const {
  auto accessOf = [&](const AccessRecord &access) {
    return Race::Access{describe(access.site),
                        access.isStore()  ? "write"
                        : access.writes() ? "atomic"
                                          : "read",
                        launch.grid.at(access.workgroup),
                        launch.threads.at(access.thread)};
  };
  return {accessOf(record.first), accessOf(record.second),
          record.region ? record.region->name : "shared memory", record.offset,
          causeOf(record)};
}

LaunchResult LaunchState::finish(Describe describe) {
  for (const ConflictRecord &record : make_second_range(conflicts)) {
    if (isFirstGuess(record))
      continue;
    std::string memory = record.region ? "global" : "shared";
    if (record.conflict == Conflict::MissingWait) {
      keepWorst(record.second.workgroup,
                {Status::Invalid,
                 "a wave passes a barrier without a wait for its store to " +
                     memory + " memory, which another wave then accesses",
                 {},
                 Site(record.second.site),
                 Site(record.first.site)});
      continue;
    }
    result.races.push_back(raceOf(record, describe));
    keepWorst(0, {Status::Race, "a race on " + memory + " memory"});
  }

  if (failure) {
    result.status = failure->status;
    result.reason = failure->reason;
    result.detail = failure->detail;
    if (failure->site)
      result.detail += (result.detail.empty() ? "" : ", in ") +
                       formatLocation(describe(*failure->site));
    if (failure->earlierSite)
      result.detail +=
          ", after " + formatLocation(describe(*failure->earlierSite));
  }
  result.features = tracer.features();
  return std::move(result);
}

} // namespace lanefuzz::common
