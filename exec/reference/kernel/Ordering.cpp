// Vector clocks of waves, and the check of one access against earlier ones.

#include "exec/reference/kernel/Ordering.h"

#include "llvm/IR/Instruction.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::kernelref {

uint32_t Clock::timeOf(uint32_t wave) const {
  const auto *found = lower_bound(times, std::pair(wave, 0u));
  return found != times.end() && found->first == wave ? found->second : 0;
}

void Clock::raise(uint32_t wave, uint32_t time) {
  auto *found = lower_bound(times, std::pair(wave, 0u));
  if (found != times.end() && found->first == wave)
    found->second = std::max(found->second, time);
  else
    times.insert(found, {wave, time});
}

void Clock::join(const Clock &other) {
  for (auto [wave, time] : other.times)
    raise(wave, time);
}

static uint64_t threadOf(uint32_t wave, unsigned lane) {
  return uint64_t(wave) * maxLanes + lane;
}

uint32_t Ordering::domainOf(unsigned scope, uint32_t wave) const {
  return Scope(scope) == Scope::Wave        ? wave
         : Scope(scope) == Scope::Workgroup ? wave / wavesPerGroup
                                            : 0;
}

Ordering::Relation Ordering::relate(const WaveOrder &order, unsigned lane,
                                    Access earlier) const {
  const Event &before = eventOf(earlier), &current = events.back();
  bool isAcquired = earlier.event <= order.known.timeOf(before.wave);
  if (before.wave != order.wave) {
    if (!isAcquired)
      return Relation::Unordered;
    return before.wave / wavesPerGroup == order.wave / wavesPerGroup &&
                   earlier.event <= order.barrierTime
               ? Relation::Always
               : Relation::ByAtomics;
  }
  if (earlier.lane == lane || earlier.event <= order.syncTime ||
      (!order.pairSyncTimes.empty() &&
       earlier.event <= order.pairSyncTimes[lane][earlier.lane]))
    return Relation::Always;
  if (earlier.event == now())
    return Relation::Unordered;
  // The two arms of a branch can run in either order.
  if (hasLockstep &&
      (before.lanes >> lane & 1 || current.lanes >> earlier.lane & 1))
    return Relation::ByLockstep;
  return isAcquired ? Relation::ByAtomics : Relation::Unordered;
}

/// For an access that atomics order after `earlier`. A thread can pass on what
/// another has done or acquired only if the two synchronize.
bool Ordering::needsOtherLanes(const WaveOrder &order, unsigned lane,
                               Access earlier) const {
  uint32_t wave = eventOf(earlier).wave;
  return !hasLockstep &&
         !order.readFrom.contains({lane, threadOf(wave, earlier.lane)}) &&
         lastSyncTimes.lookup(wave) < earlier.event &&
         lastSyncTimes.lookup(order.wave) <= order.readTime;
}

void Ordering::remember(History::Recent &recent, Access access) const {
  Access last = std::exchange(recent[0], access);
  if (!last)
    return;
  uint32_t wave = eventOf(access).wave, lastWave = eventOf(last).wave;
  if (wave / wavesPerGroup != lastWave / wavesPerGroup)
    recent[3] = last;
  else if (wave != lastWave)
    recent[2] = last;
  else if (access.lane != last.lane)
    recent[1] = last;
}

void Ordering::record(const WaveOrder &order, unsigned lane, AccessKind kind,
                      History &history, Conflicts &conflicts) const {
  using enum AccessKind;
  const Event &current = events.back();
  auto check = [&](Access earlier) {
    Relation relation =
        earlier ? relate(order, lane, earlier) : Relation::Always;
    if (relation == Relation::Always)
      return;
    const Event &before = eventOf(earlier);
    auto scope = unsigned(std::min(before.scope, current.scope));
    if (std::max(before.scope, current.scope) != Scope::Thread &&
        domainOf(scope, before.wave) == domainOf(scope, current.wave))
      conflicts.isContended = true;
    else if (relation == Relation::ByAtomics) {
      conflicts.dependsOnOrder |= !order.hasWaited || order.hasCompeted;
      conflicts.needsOtherLanes |= needsOtherLanes(order, lane, earlier);
    } else if (relation == Relation::ByLockstep)
      conflicts.needsLockstep |= !before.isVolatile || !current.isVolatile;
    else
      conflicts.race = earlier;
  };

  bool changes = kind == Write || kind == AtomicWrite;
  // A lane that stored the same value itself need not see another's store.
  const Event &rewrite = eventOf(history.rewrite);
  bool hasRewritten = history.rewrite && rewrite.wave == order.wave &&
                      rewrite.lanes >> lane & 1;
  if (changes || (kind != Rewrite && !hasRewritten))
    check(history.write);
  for_each(history.atomicWrites, check);
  if (changes) {
    for_each(history.reads, check);
    for_each(history.atomicReads, check);
  }
  auto isUnordered = [&](Access earlier) {
    return earlier && relate(order, lane, earlier) != Relation::Always;
  };
  if (kind == Read && !hasRewritten)
    conflicts.racesHarmlessly |= isUnordered(history.rewrite);
  if (kind == Rewrite)
    conflicts.racesHarmlessly |= any_of(history.reads, [&](Access read) {
      return isUnordered(read) &&
             !eventOf(read).instruction->mayWriteToMemory();
    });

  Access access = {now(), lane};
  if (kind == Write)
    history = {access};
  else
    remember(kind == AtomicWrite  ? history.atomicWrites
             : kind == AtomicRead ? history.atomicReads
                                  : history.reads,
             access);
  if (kind == Rewrite)
    history.rewrite = access;
}

static unsigned scopesUpTo(Scope scope) {
  return scope == Scope::Thread ? 0 : unsigned(scope) + 1;
}

void Ordering::releaseFence(WaveOrder &order, Scope scope) const {
  for (unsigned level = 0; level < scopesUpTo(scope); ++level) {
    order.released[level] = order.known;
    order.released[level].raise(order.wave, now());
  }
}

void Ordering::acquireFence(WaveOrder &order, Scope scope) {
  for (unsigned level = 0; level < scopesUpTo(scope); ++level)
    order.known.join(order.acquirable[level]);
}

void Ordering::synchronizeLanes(WaveOrder &order, uint64_t lanes, bool areAll) {
  if (lanes != 0)
    lastSyncTimes[order.wave] = now();
  if (areAll) {
    order.syncTime = now();
    return;
  }
  order.pairSyncTimes.resize(maxLanes);
  std::array<uint32_t, maxLanes> times = {};
  for (unsigned lane = 0; lane < maxLanes; ++lane) {
    if (!(lanes >> lane & 1))
      continue;
    for (auto [time, own] : zip(times, order.pairSyncTimes[lane]))
      time = std::max(time, own);
    times[lane] = now();
  }
  for (unsigned lane = 0; lane < maxLanes; ++lane)
    if (lanes >> lane & 1)
      order.pairSyncTimes[lane] = times;
}

void Ordering::release(const WaveOrder &order, unsigned lane, Scope scope,
                       bool isRelease, Releases &location) const {
  for (unsigned level = 0; level < scopesUpTo(scope); ++level) {
    Clock &clock = location.clocks[{level, domainOf(level, order.wave)}];
    clock.join(isRelease ? order.known : order.released[level]);
    if (isRelease)
      clock.raise(order.wave, now() - 1);
  }
  // The fence of a barrier has nothing more to release.
  if (!isRelease && order.released[0].timeOf(order.wave) <= order.barrierTime &&
      !order.released[unsigned(Scope::Device)].timeOf(order.wave))
    return;
  uint64_t thread = threadOf(order.wave, lane);
  location.hasSeveralReleasers |= location.releaser.value_or(thread) != thread;
  location.releaser = thread;
}

void Ordering::acquire(WaveOrder &order, unsigned lane, Scope scope,
                       bool isAcquire, const Releases &location) const {
  order.hasCompeted |= location.hasSeveralReleasers;
  if (location.releaser && !hasLockstep) {
    order.readFrom.insert({lane, *location.releaser});
    order.readTime = now();
  }
  for (unsigned level = 0; level < scopesUpTo(scope); ++level)
    if (auto found = location.clocks.find({level, domainOf(level, order.wave)});
        found != location.clocks.end())
      (isAcquire ? order.known : order.acquirable[level]).join(found->second);
}

} // namespace lanefuzz::kernelref
