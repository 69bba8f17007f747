// Translates between unverified rules and their names.

#include "exec/amdgpu/HardwareAssumptions.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz::gcn {

HardwareAssumptions::HardwareAssumptions(
    const UnverifiedRules &alternativeRules) {
  for (auto [index, name] : llvm::enumerate(ruleNames))
    if (llvm::is_contained(alternativeRules, name))
      alternatives |= 1 << index;
}

UnverifiedRules HardwareAssumptions::namesUsed() const {
  UnverifiedRules names;
  for (auto [index, name] : llvm::enumerate(ruleNames))
    if (used >> index & 1)
      names.emplace(name);
  return names;
}

} // namespace lanefuzz::gcn
