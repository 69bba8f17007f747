// The descendants of the calling process: what they use, and how to end them.

#ifndef LANEFUZZ_SUPPORT_PROCESSTREE_H
#define LANEFUZZ_SUPPORT_PROCESSTREE_H

#include <cstdint>

namespace lanefuzz {

/// From now on a descendant whose parent ends becomes a child of the caller.
void adoptOrphans();

struct TreeUsage {
  /// Of those that have ended too.
  double cpuSeconds = 0;
  uint64_t residentBytes = 0;
  /// Whether any of them is running, or waits for a core or a disk.
  bool isBusy = false;
};

TreeUsage measureDescendants();

/// Returns once none is left.
void killDescendants();

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_PROCESSTREE_H
