// The list of targets.

#include "launch/Target.h"

namespace lanefuzz {

static constexpr Target targets[] = {
    {"gfx90a", "gfx90a", 9, 64},
    {"gfx942", "gfx942", 9, 64},
    {"gfx950", "gfx950", 9, 64},
    {"gfx1030", "gfx1030", 10, 32},
    {"gfx1030-w64", "gfx1030", 10, 64},
    {"gfx1100", "gfx1100", 11, 32},
    {"gfx1100-w64", "gfx1100", 11, 64},
    {"gfx1201", "gfx1201", 12, 32},
    {"gfx1201-w64", "gfx1201", 12, 64},
    {"sm_80", "sm_80", 8, 32, Backend::Nvptx},
    {"sm_90", "sm_90", 9, 32, Backend::Nvptx},
    {"spirv-w4", "", 0, 4, Backend::Spirv},
    {"spirv-w8", "", 0, 8, Backend::Spirv},
    {"spirv-w16", "", 0, 16, Backend::Spirv},
    {"spirv-w32", "", 0, 32, Backend::Spirv},
    {"spirv-w64", "", 0, 64, Backend::Spirv},
    {"spirv-w128", "", 0, 128, Backend::Spirv},
};

std::span<const Target> allTargets() { return targets; }

const Target *findTarget(std::string_view name) {
  for (const Target &target : targets)
    if (target.name == name)
      return &target;
  return nullptr;
}

std::string targetNames() {
  std::string names;
  for (const Target &target : targets)
    names.append(names.empty() ? "" : ", ").append(target.name);
  return names;
}

} // namespace lanefuzz
