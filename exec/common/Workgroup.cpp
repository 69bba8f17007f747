// Checks the bounds of each access, and hands it to the race detector.

#include "exec/common/Workgroup.h"

#include "launch/LaunchCheck.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::common {

using Kind = Access::Kind;

/// Keys for `Garbage::fork`, above those of the waves.
enum WorkgroupGarbage : uint64_t {
  SharedPart = uint64_t(1) << 32,
  FirstWorkgroupPart
};

Workgroup::Workgroup(LaunchState &state, uint32_t number, WaveShape wave,
                     size_t sharedBytes, ShadowMemory *sharedShadow)
    : state(state), launch(state.launch), number(number),
      id(launch.grid.at(number)), threads(launch.threads.count()),
      garbage(number == 0 ? state.garbage
                          : state.garbage.fork(FirstWorkgroupPart + number)),
      order(state.syncGraph, number, threads, wave), shared(sharedBytes),
      sharedShadow(sharedShadow),
      undefinedValues({launch.garbageSeed + number}) {
  garbage.fork(SharedPart).fill<uint8_t>(shared);
}

void Workgroup::stop(Failure why) {
  if (!failure)
    failure = std::move(why);
}

void Workgroup::reportHazard(const Twine &reason, Site site, Site earlierSite) {
  if (!std::exchange(reportedHazard, true))
    state.addFailure(number,
                     {Status::Invalid, reason.str(), {}, site, earlierSite},
                     /*stops=*/false);
}

bool Workgroup::usesAlternative(const std::string &rule) {
  rulesUsed.insert(rule);
  return launch.alternativeRules.contains(rule);
}

uint64_t Workgroup::arriveAtBarrier(unsigned count, Site site) {
  uint64_t ticket = barriersPassed;
  barrierSite = site;
  threadsAtBarrier += count;
  if (threadsAtBarrier >= threads) {
    threadsAtBarrier = 0;
    ++barriersPassed;
    order.passBarrier();
  }
  return ticket;
}

void Workgroup::reportDeadlock() {
  Failure deadlock{Status::Fault, "a barrier that some threads never reach",
                   "workgroup " + formatIndex(id) + " cannot go on"};
  if (threadsAtBarrier != 0) {
    deadlock.detail = formatv("{0} of the {1} threads of workgroup {2} wait",
                              threadsAtBarrier, threads, formatIndex(id));
    deadlock.site = barrierSite;
  }
  stop(std::move(deadlock));
}

Failure Workgroup::outOfBounds(Space space, uint64_t address, size_t size,
                               const Access &access) const {
  std::string verb = access.kind < Kind::Store ? "read" : "write";
  std::string where;
  const Memory::Region *region = state.memory.nearest(address);
  if (space == Space::Shared)
    where = formatv("offset {0} of shared memory, which has {1} bytes, {2} of "
                    "them dynamic",
                    address, shared.size(), launch.dynamicSharedBytes);
  else if (region)
    where = formatv("offset {0} of {1}, which {2}",
                    int64_t(address - region->address), region->name,
                    verb == "write" && !region->writable
                        ? "is constant"
                        : formatv("has {0} bytes", region->bytes.size()).str());
  else if (isUInt<32>(address))
    where = formatv("offset {0} from a null pointer", address);
  else
    where = formatv("address {0:x}, which is near no buffer", address);
  return {Status::Fault,
          verb + (space == Space::Shared ? " outside shared memory"
                                         : " outside the buffers"),
          formatv("thread {0} of workgroup {1} {2}s {3} byte{4} at {5}",
                  formatIndex(launch.threads.at(access.thread)),
                  formatIndex(id), verb, size, size == 1 ? "" : "s", where),
          access.site};
}

/// The place of a read that runs past the end has only the bytes that exist.
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<Workgroup::Place>
Workgroup::locate(Space space, uint64_t address, size_t size,
                  const Access &access) {
  Memory::Region *region = nullptr;
  MutableArrayRef<uint8_t> bytes = shared;
  uint64_t offset = address;
  bool reads = access.kind < Kind::Store;
  if (space == Space::Global) {
    region = state.memory.nearest(address);
    bytes = region && (reads || region->writable) ? region->bytes
                                                  : MutableArrayRef<uint8_t>();
    offset -= region ? region->address : 0;
  }
  if (offset < bytes.size() && bytes.size() - offset >= size)
    return Place{region, bytes.data(), offset, size};

  bool isExact = !region || (region->isArgument && launch.checksOverreads);
  uint64_t end = bytes.size() + (isExact ? 0 : Memory::padding - size + 1);
  if (!reads || offset >= end) {
    stop(outOfBounds(space, address, size, access));
    return std::nullopt;
  }
  if (isExact && launch.checksOverreads)
    state.addOverread(outOfBounds(space, address, size, access));
  offset = std::min<uint64_t>(offset, bytes.size());
  return Place{region, bytes.data(), offset, bytes.size() - offset};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Workgroup::checkRaces(const Place &place,
                                                        const Access &access,
                                                        const uint8_t *stored) {
  if (!launch.checksRaces)
    return false;
  ShadowMemory *shadow = sharedShadow;
  if (Memory::Region *region = place.region) {
    // `addShadow` does these two steps in the other order, so one of the two
    // sides sees the other.
    if (access.kind < Kind::Store && !region->wasReadWithoutShadow &&
        !region->shadow)
      region->wasReadWithoutShadow = true;
    shadow = region->shadow;
    if (!shadow && access.kind < Kind::Store)
      return false;
    if (!shadow)
      shadow = &state.addShadow(*region);
  }
  AccessRecord record = order.record(access);
  auto report = [&](Conflict conflict, const AccessRecord &earlier,
                    uint64_t offset) {
    if (reportedPairs.insert({earlier.site, access.site}).second)
      state.addConflict({conflict, earlier, record, place.region,
                         std::max(offset, place.offset)});
  };
  shadow->access({order, record, report, place.memory, stored, place.offset},
                 place.size);
  return true;
}

std::unique_lock<std::mutex>
Workgroup::lockIfAtomic(Space space, uint64_t address, const Access &access) {
  if (access.scope == Scope::None || space == Space::Shared)
    return {};
  return std::unique_lock(state.atomicMutex(address));
}

void Workgroup::noteAtomicRead(Space space, uint64_t address,
                               ArrayRef<uint8_t> value, const Access &access) {
  if (launch.checksRaces)
    order.noteAtomicRead(space, address, access);
  recentReads.resize(2 * maxWorkgroupThreads);
  uint64_t hash = hash_combine(address, value);
  size_t slot = (access.thread + access.site * size_t(97)) % recentReads.size();
  if (std::exchange(recentReads[slot], hash) != hash)
    return;
  isSpinning = true;
  globalSpins += space == Space::Global;
}

/// memcpy, without a call for the usual size.
static void copyBytes(uint8_t *to, const uint8_t *from, size_t size) {
  if (size == 4)
    std::memcpy(to, from, 4);
  else
    std::copy_n(from, size, to);
}

bool Workgroup::load(Space space, uint64_t address,
                     MutableArrayRef<uint8_t> into, const Access &access) {
  std::optional<Place> place = locate(space, address, into.size(), access);
  if (!place)
    return false;
  if (place->size < into.size()) {
    state.garbage.fork(address).fill(into);
    for (uint8_t &byte : into)
      byte ^= state.invertsPadding ? 0xff : 0;
  }
  auto lock = lockIfAtomic(space, address, access);
  copyBytes(into.data(), place->memory + place->offset, place->size);
  if (access.scope != Scope::None)
    noteAtomicRead(space, address, into, access);
  checkRaces(*place, access, nullptr);
  return true;
}

bool Workgroup::store(Space space, uint64_t address, ArrayRef<uint8_t> from,
                      const Access &access) {
  std::optional<Place> place = locate(space, address, from.size(), access);
  if (!place)
    return false;
  auto lock = lockIfAtomic(space, address, access);
  if (!checkRaces(*place, access, from.data()))
    copyBytes(place->memory + place->offset, from.data(), from.size());
  else if (access.scope != Scope::None)
    order.noteAtomicWrite(space, address, access);
  return true;
}

void Workgroup::noteCompareAndSwap(Space space, uint64_t address,
                                   unsigned thread) {
  if (!launch.checksRaces)
    return;
  const Memory::Region *region =
      space == Space::Global ? state.memory.nearest(address) : nullptr;
  state.addCompareAndSwap(region, address - (region ? region->address : 0),
                          number, thread);
}

bool Workgroup::update(Space space, uint64_t address, unsigned size,
                       const Access &access,
                       function_ref<void(MutableArrayRef<uint8_t>)> change) {
  std::optional<Place> place = locate(space, address, size, access);
  if (!place)
    return false;
  auto lock = lockIfAtomic(space, address, access);
  uint8_t *bytes = place->memory + place->offset;
  if (access.kind == Kind::Update)
    noteAtomicRead(space, address, {bytes, size}, access);
  if (checkRaces(*place, access, nullptr))
    order.noteAtomicWrite(space, address, access);

  // A store that may be atomic takes no lock, and an update that changes
  // nothing must not undo it.
  SmallVector<uint8_t, 16> value(bytes, bytes + size), before = value;
  change(value);
  if (value != before)
    llvm::copy(value, bytes);
  return true;
}

} // namespace lanefuzz::common
