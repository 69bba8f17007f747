// The built-in variables of a compute shader. Invocations with consecutive
// values of LocalInvocationIndex form a subgroup.

#include "exec/spirv/BuiltIns.h"

using namespace llvm;

namespace lanefuzz::spvm {

namespace {

/// One component of a variable in one invocation.
struct BuiltInPosition {
  unsigned component, lane, size, invocation;
  const Workgroup &workgroup;

  unsigned axis() const { return component % 3; }
  uint32_t localId() const {
    return workgroup.launch.threads.at(invocation)[axis()];
  }
  uint32_t workgroupId() const { return workgroup.id[axis()]; }
  uint32_t workgroupSize() const { return workgroup.launch.threads[axis()]; }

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

using enum spv::BuiltIn;

static constexpr Row rows[] = {
    {LocalInvocationId, [](BuiltInPosition at) { return at.localId(); }},
    {GlobalInvocationId,
     [](BuiltInPosition at) {
       return at.workgroupId() * at.workgroupSize() + at.localId();
     }},
    {LocalInvocationIndex, [](BuiltInPosition at) { return at.invocation; }},
    {WorkgroupId, [](BuiltInPosition at) { return at.workgroupId(); }},
    {NumWorkgroups,
     [](BuiltInPosition at) { return at.workgroup.launch.grid[at.axis()]; }},
    {WorkgroupSize, [](BuiltInPosition at) { return at.workgroupSize(); }},
    {DeviceIndex, [](BuiltInPosition) { return 0u; }},
    {SubgroupLocalInvocationId, [](BuiltInPosition at) { return at.lane; }},
    {SubgroupSize, [](BuiltInPosition at) { return at.size; }},
    {SubgroupId, [](BuiltInPosition at) { return at.invocation / at.size; }},
    {NumSubgroups,
     [](BuiltInPosition at) {
       return divideCeil(at.workgroup.threads, at.size);
     }},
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
    return group.workgroup.unsupported("built-in " + Twine(uint32_t(builtIn)));
  for (unsigned component = 0; component < variable.components(); ++component)
    for (unsigned lane : group.lanes)
      group.write(variable, lane, component,
                  row->value({component, lane, group.size,
                              group.firstInvocation + lane, group.workgroup}));
}

} // namespace lanefuzz::spvm
