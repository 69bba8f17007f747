// The sixteen barriers of a workgroup.

#ifndef LANEFUZZ_EXEC_PTX_BARRIERS_H
#define LANEFUZZ_EXEC_PTX_BARRIERS_H

#include "exec/ptx/Warp.h"

namespace lanefuzz::ptx {

class Barriers {
public:
  explicit Barriers(Workgroup &workgroup) : workgroup(workgroup) {}

  /// All lanes of the warp that have not exited wait at `bar` or `barrier`.
  /// They are resumed once the barrier completes.
  void arrive(Warp &warp, LaneMask lanes);

private:
  struct Barrier {
    /// The operand, or 0 for the whole workgroup.
    unsigned expected = 0;
    unsigned arrived = 0;
    /// For a reduction: how many predicates there are, and how many are true.
    unsigned votes = 0, trueVotes = 0;
    const SyncNode *released = nullptr;
    llvm::SmallVector<std::pair<Warp *, LaneMask>, 0> waiting;
  };

  void complete(Barrier &barrier);

  Workgroup &workgroup;
  std::array<Barrier, 16> barriers;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_BARRIERS_H
