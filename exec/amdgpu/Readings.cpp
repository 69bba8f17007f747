// Translates between unverified rules and their names.

#include "exec/amdgpu/Readings.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz::gcn {

Readings::Readings(const UnverifiedRules &otherReadings) {
  for (auto [index, name] : llvm::enumerate(ruleNames))
    if (llvm::is_contained(otherReadings, name))
      other |= 1 << index;
}

UnverifiedRules Readings::namesUsed() const {
  UnverifiedRules names;
  for (auto [index, name] : llvm::enumerate(ruleNames))
    if (used >> index & 1)
      names.emplace(name);
  return names;
}

} // namespace lanefuzz::gcn
