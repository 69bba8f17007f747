// What the reference works out about a function before it runs it.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_FUNCTIONINFO_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_FUNCTIONINFO_H

#include "exec/reference/kernel/Layout.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"

#include <map>

namespace lanefuzz::kernelref {

/// What depends on the way that a branch goes: the blocks up to its join.
struct BranchRegion {
  /// The immediate post-dominator, or null if the ways never meet.
  const llvm::BasicBlock *join = nullptr;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> blocks;
  /// The values that are used behind it, with the phis of the join.
  std::vector<const llvm::Instruction *> results;
  /// The instructions in it that may write memory.
  std::vector<const llvm::Instruction *> writes;
  bool hasConvergentCalls = false;
};

class FunctionInfo {
public:
  FunctionInfo(const llvm::Function &function, Layouts &layouts);

  /// The lanes of a wave that wait at the lowest position run first. Positions
  /// follow the edges, and a cycle's back edges lead to a position behind all
  /// its blocks. So lanes meet wherever maximal reconvergence has them meet.
  unsigned positionOf(const llvm::BasicBlock *from,
                      const llvm::BasicBlock *to) const;
  const llvm::BasicBlock *blockAt(unsigned position) const {
    return blocks[position];
  }

  const llvm::BasicBlock *joinOf(const llvm::BasicBlock *branch) const;
  const BranchRegion &regionOf(const llvm::BasicBlock *branch);

  /// Where the rows of each argument and instruction lie in a frame.
  llvm::DenseMap<const llvm::Value *, std::pair<unsigned, const Layout *>>
      slots;
  unsigned rows = 0;
  /// What leads to a `strict.wwm`, and so runs in all lanes.
  llvm::SmallPtrSet<const llvm::Value *, 8> inWholeWaveMode;

private:
  void placeBlocks(const llvm::BasicBlock *entry, const llvm::Cycle *cycle);
  void findWholeWaveMode(const llvm::Instruction &end);

  llvm::CycleInfo cycles;
  llvm::PostDominatorTree postDominators;
  std::vector<const llvm::BasicBlock *> blocks;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> positions,
      backEdgePositions;
  std::map<const llvm::BasicBlock *, BranchRegion> regions;
};

/// Without "llvm." and the suffixes of its types. Empty if the value is no call
/// of an intrinsic.
llvm::StringRef intrinsicNameOf(const llvm::Value &value);

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_FUNCTIONINFO_H
