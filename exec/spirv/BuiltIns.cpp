// The built-in variables of a dispatch of one workgroup along x, in which
// consecutive invocations form a subgroup.

#include "exec/spirv/BuiltIns.h"

using namespace llvm;

namespace lanefuzz::spvm {

namespace {

/// One component of a variable in one invocation.
struct BuiltInPosition {
  unsigned component, lane, size, invocation, invocations;

  /// This component's word of the mask of the lanes in [begin, end).
  uint32_t mask(unsigned begin, unsigned end) const {
    auto below = [&](int bound) {
      return maskTrailingOnes<uint32_t>(
          std::clamp(bound - 32 * int(component), 0, 32));
    };
    return below(end) & ~below(begin);
  }
};

struct Row {
  spv::BuiltIn builtIn;
  uint32_t (*value)(BuiltInPosition);
};

} // namespace

static uint32_t invocationId(BuiltInPosition at) {
  return at.component == 0 ? at.invocation : 0;
}

using enum spv::BuiltIn;

static constexpr Row rows[] = {
    {LocalInvocationId, invocationId},
    {GlobalInvocationId, invocationId},
    {LocalInvocationIndex, invocationId},
    {WorkgroupId, [](BuiltInPosition) { return 0u; }},
    {NumWorkgroups, [](BuiltInPosition) { return 1u; }},
    {WorkgroupSize,
     [](BuiltInPosition at) { return at.component == 0 ? at.invocations : 1; }},
    {SubgroupLocalInvocationId, [](BuiltInPosition at) { return at.lane; }},
    {SubgroupSize, [](BuiltInPosition at) { return at.size; }},
    {SubgroupId, [](BuiltInPosition at) { return at.invocation / at.size; }},
    {NumSubgroups,
     [](BuiltInPosition at) { return divideCeil(at.invocations, at.size); }},
    {SubgroupEqMask,
     [](BuiltInPosition at) { return at.mask(at.lane, at.lane + 1); }},
    {SubgroupGeMask,
     [](BuiltInPosition at) { return at.mask(at.lane, at.size); }},
    {SubgroupGtMask,
     [](BuiltInPosition at) { return at.mask(at.lane + 1, at.size); }},
    {SubgroupLeMask,
     [](BuiltInPosition at) { return at.mask(0, at.lane + 1); }},
    {SubgroupLtMask, [](BuiltInPosition at) { return at.mask(0, at.lane); }},
};

void writeBuiltIn(Subgroup &group, spv::BuiltIn builtIn, Value variable) {
  const Row *row =
      find_if(rows, [&](const Row &row) { return row.builtIn == builtIn; });
  if (row == std::end(rows) || !variable.type->isNumeric())
    return group.run.unsupported("built-in " + Twine(uint32_t(builtIn)));
  for (unsigned component = 0; component < variable.components(); ++component)
    for (unsigned lane : group.lanes)
      group.write(
          variable, lane, component,
          row->value({component, lane, group.size, group.firstInvocation + lane,
                      group.run.threads}));
}

} // namespace lanefuzz::spvm
