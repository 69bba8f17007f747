// What releases and acquires have ordered, over all workgroups of a launch.
//
// A vector clock for each thread would grow with the grid, and a counter that
// every workgroup updates would cost quadratic time. Here a release adds one
// node to a graph, which is searched only when two accesses conflict.

#ifndef LANEFUZZ_EXEC_COMMON_SYNCGRAPH_H
#define LANEFUZZ_EXEC_COMMON_SYNCGRAPH_H

#include "exec/common/Access.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <queue>

namespace lanefuzz::common {

/// The accesses that some threads of a workgroup made before a time.
struct Epoch {
  bool contains(const AccessRecord &access) const {
    return unsigned(access.thread - firstThread) < threads &&
           access.time < time;
  }

  uint16_t firstThread = 0, threads = 0;
  uint32_t time = 0;
};

/// A set of accesses: those of its epochs, and those of its parents. Null is
/// the empty set.
struct SyncNode {
  uint32_t workgroup = 0;
  /// Of the releasing thread, its wave and its workgroup.
  std::array<Epoch, 3> epochs;
  std::array<const SyncNode *, 2> parents{};
  /// Higher than the number of each parent.
  uint64_t number = 0;
  /// It holds no access of this workgroup or a later one.
  uint32_t workgroupEnd = 0;
};

/// Any thread may call it.
class SyncGraph {
public:
  const SyncNode *add(SyncNode node);
  const SyncNode *join(const SyncNode *first, const SyncNode *second);

  /// What atomic writes have released at a global address.
  const SyncNode *releasedAt(uint64_t address);
  void release(uint64_t address, const SyncNode *node);

  /// All that the threads of a workgroup have acquired.
  const SyncNode *acquiredBy(uint32_t workgroup);
  void noteAcquired(uint32_t workgroup, const SyncNode *node);

private:
  std::recursive_mutex mutex;
  std::deque<SyncNode> nodes;
  llvm::DenseMap<uint64_t, const SyncNode *> byAddress, byWorkgroup;
  /// Lets launches without a release skip the mutex.
  std::atomic<bool> hasReleases = false;
};

/// Searches the graph from the newest node, only as far as a question needs.
class SyncSearch {
public:
  void addRoot(const SyncNode *node);
  bool contains(const AccessRecord &access);

private:
  struct IsOlder {
    bool operator()(const SyncNode *left, const SyncNode *right) const {
      return std::pair(left->workgroupEnd, left->number) <
             std::pair(right->workgroupEnd, right->number);
    }
  };

  std::priority_queue<const SyncNode *, std::vector<const SyncNode *>, IsOlder>
      frontier;
  llvm::DenseSet<const SyncNode *> seen;
  llvm::DenseMap<uint32_t, llvm::SmallVector<Epoch, 3>> found;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_SYNCGRAPH_H
