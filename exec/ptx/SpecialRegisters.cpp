// The special registers of a grid that has one workgroup along x.

#include "exec/ptx/SpecialRegisters.h"

namespace lanefuzz::ptx {

static uint32_t zero(ThreadPosition) { return 0; }
static uint32_t one(ThreadPosition) { return 1; }

static constexpr SpecialRegister specialRegisters[] = {
    {"%tid.x", [](ThreadPosition at) { return at.thread; }},
    {"%tid.y", zero},
    {"%tid.z", zero},
    {"%ntid.x", [](ThreadPosition at) { return at.threads; }},
    {"%ntid.y", one},
    {"%ntid.z", one},
    {"%ctaid.x", zero},
    {"%ctaid.y", zero},
    {"%ctaid.z", zero},
    {"%nctaid.x", one},
    {"%nctaid.y", one},
    {"%nctaid.z", one},
    {"%laneid", [](ThreadPosition at) { return at.lane(); }},
    {"%lanemask_eq", [](ThreadPosition at) { return at.laneBit(); }},
    {"%lanemask_lt", [](ThreadPosition at) { return at.laneBit() - 1; }},
    {"%lanemask_le", [](ThreadPosition at) { return 2 * at.laneBit() - 1; }},
    {"%lanemask_gt", [](ThreadPosition at) { return ~(2 * at.laneBit() - 1); }},
    {"%lanemask_ge", [](ThreadPosition at) { return ~(at.laneBit() - 1); }},
    {"WARP_SZ", [](ThreadPosition) { return warpSize; }},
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
