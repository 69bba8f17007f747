// The hardware rules that have not been verified on a GPU, and whether a launch
// uses the default or the alternative behaviour of each.
// docs/amdgpu-emulator.md describes both.

#ifndef LANEFUZZ_EXEC_AMDGPU_HARDWAREASSUMPTIONS_H
#define LANEFUZZ_EXEC_AMDGPU_HARDWAREASSUMPTIONS_H

#include "launch/Launch.h"

#include <string_view>

namespace lanefuzz::gcn {

enum class HardwareRule {
  Gfx9DppInactiveSource,
  RowBcastLowRows,
  DppUnwrittenFlag,
  RcpRounding,
  F64ToF32Rounding,
  ScalarLoadAlignment,
  PermlaneSwapExec,
  Gfx10PermlaneAfterCmpx,
  NopBeforePermlane,
  BufferScalarOffset,
  SelectMaskWaitStates,
};

/// In the order of Rule.
constexpr std::string_view ruleNames[] = {
    "gfx9-dpp-inactive-source", "row-bcast-low-rows",
    "dpp-unwritten-flag",       "rcp-rounding",
    "f64-to-f32-rounding",      "scalar-load-alignment",
    "permlane-swap-exec",       "gfx10-permlane-after-cmpx",
    "v-nop-before-permlane",    "buffer-scalar-offset",
    "select-mask-wait-states",
};

class HardwareAssumptions {
public:
  explicit HardwareAssumptions(const UnverifiedRules &alternativeRules);

  /// Whether to use the less likely behaviour. Call it only within
  /// `evaluateBothWays`.
  bool usesAlternative(HardwareRule rule) {
    consulted |= 1 << unsigned(rule);
    return alternatives >> unsigned(rule) & 1;
  }

  /// Returns what `evaluate` gives. Evaluates it again with the opposite
  /// behaviour for the rules that it consulted, and notes those that make a
  /// difference.
  template <typename Evaluate>
  auto evaluateBothWays(const Evaluate &evaluate) {
    consulted = 0;
    auto outcome = evaluate();
    // Two rules may matter only together, so try their combinations too.
    unsigned chosen = alternatives, decisive = 0;
    for (unsigned flipped = 1; (consulted & ~used) && flipped <= consulted;
         ++flipped) {
      if ((flipped & ~consulted) || (flipped & decisive))
        continue;
      alternatives = chosen ^ flipped;
      if (!(evaluate() == outcome))
        decisive |= flipped;
    }
    alternatives = chosen;
    used |= decisive;
    return outcome;
  }

  UnverifiedRules namesUsed() const;

private:
  // Each has a bit for each rule.
  unsigned alternatives = 0;
  unsigned consulted = 0;
  unsigned used = 0;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_HARDWAREASSUMPTIONS_H
