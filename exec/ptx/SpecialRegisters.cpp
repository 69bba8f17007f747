// The special registers of a GPU with one multiprocessor, on which a cluster is
// one workgroup.

#include "exec/ptx/SpecialRegisters.h"

namespace lanefuzz::ptx {

using At = const Thread &;

template <uint32_t value>
static uint32_t constant(At) {
  return value;
}

template <unsigned axis>
static uint32_t threadId(At at) {
  return at.workgroup.launch.threads.at(at.index)[axis];
}

template <unsigned axis>
static uint32_t workgroupSize(At at) {
  return at.workgroup.launch.threads[axis];
}

template <unsigned axis>
static uint32_t workgroupId(At at) {
  return at.workgroup.id[axis];
}

template <unsigned axis>
static uint32_t gridSize(At at) {
  return at.workgroup.launch.grid[axis];
}

static constexpr SpecialRegister specialRegisters[] = {
    {"%tid.x", threadId<0>},
    {"%tid.y", threadId<1>},
    {"%tid.z", threadId<2>},
    {"%ntid.x", workgroupSize<0>},
    {"%ntid.y", workgroupSize<1>},
    {"%ntid.z", workgroupSize<2>},
    {"%ctaid.x", workgroupId<0>},
    {"%ctaid.y", workgroupId<1>},
    {"%ctaid.z", workgroupId<2>},
    {"%nctaid.x", gridSize<0>},
    {"%nctaid.y", gridSize<1>},
    {"%nctaid.z", gridSize<2>},
    {"%laneid", [](At at) { return at.lane(); }},
    {"%lanemask_eq", [](At at) { return at.laneBit(); }},
    {"%lanemask_lt", [](At at) { return at.laneBit() - 1; }},
    {"%lanemask_le", [](At at) { return 2 * at.laneBit() - 1; }},
    {"%lanemask_gt", [](At at) { return ~(2 * at.laneBit() - 1); }},
    {"%lanemask_ge", [](At at) { return ~(at.laneBit() - 1); }},
    {"WARP_SZ", constant<warpSize>},
    {"%warpid", [](At at) { return at.index / warpSize; }},
    {"%nwarpid", constant<64>},
    {"%smid", constant<0>},
    {"%nsmid", constant<1>},
    {"%gridid", constant<1>},
    {"%dynamic_smem_size",
     [](At at) { return at.workgroup.launch.dynamicSharedBytes; }},
    {"%total_smem_size",
     [](At at) { return uint32_t(at.workgroup.sharedSize()); }},
    {"%is_explicit_cluster", constant<0>},
    {"%clusterid.x", workgroupId<0>},
    {"%clusterid.y", workgroupId<1>},
    {"%clusterid.z", workgroupId<2>},
    {"%nclusterid.x", gridSize<0>},
    {"%nclusterid.y", gridSize<1>},
    {"%nclusterid.z", gridSize<2>},
    {"%cluster_ctaid.x", constant<0>},
    {"%cluster_ctaid.y", constant<0>},
    {"%cluster_ctaid.z", constant<0>},
    {"%cluster_nctaid.x", constant<1>},
    {"%cluster_nctaid.y", constant<1>},
    {"%cluster_nctaid.z", constant<1>},
    {"%cluster_ctarank", constant<0>},
    {"%cluster_nctarank", constant<1>},
};

llvm::ArrayRef<SpecialRegister> allSpecialRegisters() {
  return specialRegisters;
}

const SpecialRegister *findSpecialRegister(llvm::StringRef name) {
  for (const SpecialRegister &special : specialRegisters)
    if (special.name == name)
      return &special;
  return nullptr;
}

} // namespace lanefuzz::ptx
