// Builds and searches the graph of releases.

#include "exec/common/SyncGraph.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::common {

const SyncNode *SyncGraph::add(SyncNode node) {
  std::scoped_lock lock(mutex);
  node.number = nodes.size();
  node.workgroupEnd = node.workgroup + 1;
  for (const SyncNode *parent : node.parents)
    if (parent)
      node.workgroupEnd = std::max(node.workgroupEnd, parent->workgroupEnd);
  return &nodes.emplace_back(node);
}

const SyncNode *SyncGraph::join(const SyncNode *first, const SyncNode *second) {
  auto includes = [](const SyncNode *whole, const SyncNode *part) {
    return !part || whole == part ||
           (whole && is_contained(whole->parents, part));
  };
  if (includes(first, second))
    return first;
  return includes(second, first) ? second : add({.parents = {first, second}});
}

const SyncNode *SyncGraph::releasedAt(uint64_t address) {
  if (!hasReleases)
    return nullptr;
  std::scoped_lock lock(mutex);
  return byAddress.lookup(address);
}

void SyncGraph::release(uint64_t address, const SyncNode *node) {
  std::scoped_lock lock(mutex);
  hasReleases = true;
  byAddress[address] = join(byAddress.lookup(address), node);
}

const SyncNode *SyncGraph::acquiredBy(uint32_t workgroup) {
  std::scoped_lock lock(mutex);
  return byWorkgroup.lookup(workgroup);
}

void SyncGraph::noteAcquired(uint32_t workgroup, const SyncNode *node) {
  std::scoped_lock lock(mutex);
  byWorkgroup[workgroup] = join(byWorkgroup.lookup(workgroup), node);
}

void SyncSearch::addRoot(const SyncNode *node) {
  if (node && seen.insert(node).second)
    frontier.push(node);
}

bool SyncSearch::contains(const AccessRecord &access) {
  auto holdsAccess = [&](const Epoch &epoch) { return epoch.contains(access); };
  if (auto known = found.find(access.workgroup);
      known != found.end() && any_of(known->second, holdsAccess))
    return true;

  while (!frontier.empty() && frontier.top()->workgroupEnd > access.workgroup) {
    const SyncNode &node = *frontier.top();
    frontier.pop();
    for (const SyncNode *parent : node.parents)
      addRoot(parent);
    for (const Epoch &epoch : node.epochs) {
      if (epoch.time == 0)
        continue;
      auto &epochs = found[node.workgroup];
      auto *same = find_if(epochs, [&](const Epoch &other) {
        return other.firstThread == epoch.firstThread &&
               other.threads == epoch.threads;
      });
      if (same == epochs.end())
        epochs.push_back(epoch);
      else
        same->time = std::max(same->time, epoch.time);
    }
    if (node.workgroup == access.workgroup && any_of(node.epochs, holdsAccess))
      return true;
  }
  return false;
}

} // namespace lanefuzz::common
