// The list of targets.

#include "launch/Target.h"

namespace lanefuzz {

static constexpr Target targets[] = {
    {"gfx942", "gfx942", 9, 64},
    {"gfx1201", "gfx1201", 12, 32},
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
