// Decides whether two accesses to the same bytes race.

#include "exec/common/ShadowMemory.h"

#include "llvm/Support/MemAlloc.h"

#include <cstring>
#include <thread>

using namespace llvm;

namespace lanefuzz::common {

using Kind = Access::Kind;

ShadowMemory::ShadowMemory(size_t bytes, Space space)
    : isShared(space == Space::Shared),
      cells(static_cast<Cell *>(safe_calloc(bytes / 4 + 1, sizeof(Cell))),
            std::free) {}

static bool readsAtomically(const AccessRecord &access) {
  return access.isAtomic() &&
         (access.kind == Kind::Load || access.kind == Kind::Update);
}

/// Whether the two may come in either order.
static bool commute(const AccessRecord &first, const AccessRecord &second) {
  if (!first.writes() && !second.writes())
    return true;
  if (first.isAtomic() && second.isAtomic())
    return first.workgroup == second.workgroup ||
           (first.scope == Scope::Device && second.scope == Scope::Device);
  // A thread that sets a flag, and one that waits for it.
  return (first.kind == Kind::MaybeAtomicStore && readsAtomically(second)) ||
         (second.kind == Kind::MaybeAtomicStore && readsAtomically(first));
}

/// Keeps the two accesses that a later one is least likely to be ordered with.
void ShadowMemory::remember(Cell &cell, const AccessRecord &access,
                            const Check &check,
                            std::array<bool, 2> ordered) const {
  auto distance = [&](const AccessRecord &first, const AccessRecord &second) {
    if (first.workgroup != second.workgroup)
      return 4;
    if (!check.order.inOneWave(first.thread, second.thread))
      return 3;
    return first.thread != second.thread ? 2 : 1;
  };
  auto &[first, second] = cell.others;
  // What races with a plain read need not race with an atomic one.
  auto isReplaceable = [&](unsigned slot) {
    const AccessRecord &other = cell.others[slot];
    return ordered[slot] && other.writes() <= access.writes() &&
           other.scope >= access.scope;
  };
  bool takesFirst = first.isEmpty() || isReplaceable(0);
  if (!takesFirst && (second.isEmpty() || ordered[1] ||
                      distance(first, access) > distance(first, second)))
    second = access;
  else if (takesFirst || ordered[0])
    first = access;
}

void ShadowMemory::update(Cell &cell, uint64_t start, unsigned bytes,
                          const Check &check) const {
  const AccessRecord &access = check.access;
  HappensBefore &order = check.order;
  if (isShared) {
    if (cell.store.workgroup != access.workgroup)
      cell.store.time = 0;
    for (AccessRecord &other : cell.others)
      if (other.workgroup != access.workgroup)
        other.time = 0;
  }

  bool changes = access.writes();
  if (check.stored) {
    changes = false;
    for (uint64_t at = start; at < start + bytes; ++at)
      changes |=
          std::exchange(check.memory[at], check.stored[at - check.offset]) !=
          check.stored[at - check.offset];
  }

  const AccessRecord &store = cell.store;
  uint32_t storerBit = 1U << access.thread / 32;
  bool repeatsStore = false;
  if (store.isEmpty()) {
    // Nothing to compare with.
  } else if (order.isOrdered(store, access.thread)) {
    if (access.kind == Kind::CachedLoad)
      check.report(Conflict::StaleCache, store, start);
    else if (order.wasUnfinished(store, access.thread) &&
             (changes || !access.isStore()) && !commute(store, access))
      check.report(Conflict::MissingWait, store, start);
    else if (changes && order.runsInStep() && store.step == access.step &&
             store.site == access.site && store.time == access.time &&
             store.workgroup == access.workgroup &&
             store.thread != access.thread &&
             order.inOneWave(store.thread, access.thread))
      check.report(Conflict::SameInstruction, store, start);
  } else if (commute(store, access)) {
    order.acquireStore(access.thread, store);
  } else if (access.isStore() && !changes) {
    repeatsStore = true;
  } else if (access.writes() || store.workgroup != access.workgroup ||
             !(cell.storers & storerBit)) {
    check.report(Conflict::Unordered, store, start);
  }

  std::array<bool, 2> ordered{};
  for (unsigned slot : {0, 1}) {
    const AccessRecord &other = cell.others[slot];
    if (other.isEmpty())
      continue;
    // Searching the graph is wasted on accesses that cannot race.
    bool commutes = commute(other, access);
    if (commutes && other.workgroup != access.workgroup)
      continue;
    ordered[slot] = order.isOrdered(other, access.thread);
    if (commutes)
      continue;
    if (!ordered[slot]) {
      // A store of the value that is there already, and was when it was read.
      bool isRepeated = other.isStore() && !other.isAtomic();
      if (!(repeatsStore && (isRepeated || !other.writes())) &&
          !(isRepeated && !changes))
        check.report(Conflict::Unordered, other, start);
    } else if (access.kind == Kind::CachedLoad) {
      check.report(Conflict::StaleCache, other, start);
    } else if (other.writes() && order.wasUnfinished(other, access.thread)) {
      check.report(Conflict::MissingWait, other, start);
    }
  }

  if (!access.isStore() || access.isAtomic())
    return remember(cell, access, check, ordered);
  if (repeatsStore) {
    bool inOneWorkgroup = store.workgroup == access.workgroup;
    cell.storers =
        inOneWorkgroup ? cell.storers | 1U << store.thread / 32 | storerBit : 0;
    remember(cell, store, check, ordered);
  } else {
    cell.storers = 0;
    for (unsigned slot : {0, 1})
      if (ordered[slot])
        cell.others[slot].time = 0;
  }
  cell.store = access;
}

void ShadowMemory::visit(Cell &cell, uint64_t start, unsigned bytes,
                         const Check &check, uint64_t end) {
  if (!cell.halves) {
    if (check.offset <= start && start + bytes <= end)
      return update(cell, start, bytes, check);
    std::scoped_lock lock(splitMutex);
    Cell half{cell.store, cell.others, nullptr, cell.storers, false};
    cell.halves = splitCells.emplace_back(std::array{half, half}).data();
  }
  uint64_t middle = start + bytes / 2;
  if (check.offset < middle)
    visit(cell.halves[0], start, bytes / 2, check, end);
  if (end > middle)
    visit(cell.halves[1], middle, bytes / 2, check, end);
}

void ShadowMemory::access(const Check &check, size_t size) {
  uint64_t end = check.offset + size;
  for (uint64_t start = check.offset / 4 * 4; start < end; start += 4) {
    Cell &cell = cells[start / 4];
    std::atomic_ref isLocked(cell.isLocked);
    while (!isShared && isLocked.exchange(true, std::memory_order_acquire))
      std::this_thread::yield();
    visit(cell, start, 4, check, end);
    isLocked.store(false, std::memory_order_release);
  }
}

} // namespace lanefuzz::common
