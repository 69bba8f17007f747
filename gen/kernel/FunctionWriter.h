// Writes one function of a generated kernel, statement by statement. Its
// methods are in several files, by their topic.

#ifndef LANEFUZZ_GEN_KERNEL_FUNCTIONWRITER_H
#define LANEFUZZ_GEN_KERNEL_FUNCTIONWRITER_H

#include "gen/kernel/IrValuePool.h"
#include "ir/LlvmConventions.h"

namespace lanefuzz::kernelgen {

/// What the functions of one kernel share.
struct ModuleState {
  llvm::Module &module;
  Random &random;
  const KernelSwarm &swarm;
  const LlvmConventions &conventions;
  unsigned threads, groups;
  /// How many statements are still to be written.
  int budget;

  /// The bytes in use: of `common`, and of each half of `out`.
  uint64_t commonBytes = 0, bytesByValue = 0, bytesOfEachThread = 0;
  /// Of shared memory.
  uint64_t sharedBytes = 0;
};

/// What holds at a point of the program.
struct Place {
  /// The threads that are sure to come here together.
  UniformIn uniform = UniformIn::Workgroup;
  /// Whether LLVM's rules fix which lanes run together here. Only then is a
  /// cross-lane operation written.
  bool isConvergenceFixed = true;
  /// Those lanes, for a backend with member masks. Null if they are unknown.
  llvm::Value *members = nullptr;
  /// Whether threads may read each other's cells. Otherwise each may write its
  /// own. Only a barrier changes this.
  bool areCellsReadable = false;
  /// The constructs, the loops and the calls that enclose it.
  unsigned depth = 0, loops = 0, calls = 0;
};

class FunctionWriter {
public:
  FunctionWriter(ModuleState &state, llvm::Function &function);

  void writeKernel();

private:
  using Value = llvm::Value;
  using Type = llvm::Type;
  using BasicBlock = llvm::BasicBlock;

  // In FunctionWriter.cpp.
  void start();
  void writeBody();
  void writeStatements(int64_t count);
  void writeFewStatements();
  /// A statement that does not suit the place writes nothing.
  void writeStatement(KernelStatement statement);
  void writeLiveValues();
  void storeOutput(Value *value);
  /// Stores the unused values in scope from `mark` on, and drops them all.
  void release(size_t mark);
  BasicBlock *newBlock(llvm::StringRef name);
  /// Moves the block to the end of the function, and goes on in it.
  void enter(BasicBlock *block);

  // In Joins.cpp.

  /// A block to which branches lead. Its phis are made once all are known.
  struct Join {
    struct Edge {
      BasicBlock *from;
      std::vector<Value *> inScope;
    };

    /// Null if a jump to it returns from the function.
    BasicBlock *block;
    /// As it is ahead of the construct, and again after it.
    Place outside;
    size_t mark;
    /// The threads that take the same edge to it.
    UniformIn uniform;
    /// Whether a divergent jump may come from within a nested construct. Lanes
    /// may then stay apart until the join.
    bool takesNestedJumps = false;
    bool endsLoop = false;
    std::vector<Edge> edges;
  };
  Join openJoin(llvm::StringRef name, UniformIn uniform);
  /// Notes that the current block is about to branch to it.
  void addEdge(Join &join);
  void branchTo(Join &join);
  void closeJoin(Join &join);
  void addPhi(Join &join, Type *type, Facts required,
              std::vector<Value *> &phis);
  /// Enters a construct within which the paths of `join` are taken.
  void enterConstruct(const Join &join);
  UniformIn drawUniformity();
  /// The values in scope from `mark` on have left a construct.
  void writeUseOfJoin(size_t mark);

  // In Branches.cpp.
  void writeIf();
  void writeSwitch();
  void writeRegion();
  Join *drawJumpTarget();
  void writeJump();
  void writeJumpTo(Join &target, Value *condition);
  void branchOn(Value *condition, BasicBlock *taken, BasicBlock *other);

  // In Loops.cpp.
  void writeLoop();
  void writeIrreducibleLoop();
  Value *drawTripCount(UniformIn uniform);

  // In Graphs.cpp.
  struct GraphNode;
  std::vector<GraphNode> drawGraph();
  UniformIn drawUniformityInGraph();
  llvm::AllocaInst *addVariable(Value *first);
  Value *read(llvm::AllocaInst *variable);
  Value *increment(llvm::AllocaInst *counter);
  void writeGraphEdges(llvm::ArrayRef<GraphNode> nodes, const GraphNode &node);
  void writeGraph();
  /// The function must be complete.
  void promoteVariables();

  // In Calls.cpp.
  struct Callee;
  void writeCall();
  llvm::Function *writeCallee(const Callee &callee);
  void writeReturn(size_t mark);

  // In LaneIntrinsics.cpp.
  void writeCrossLane(const OpRow &row);
  Value *callRow(const OpRow &row, Type *type, llvm::ArrayRef<Value *> operands,
                 llvm::ArrayRef<int64_t> immediates = {});
  Value *laneOperand(const OperandRule &rule, Type *type);
  Value *ballot(Value *condition);
  void writeWholeWave();

  // In OwnMemory.cpp.

  /// Memory that only this thread uses, and that holds exact values.
  struct OwnMemory {
    Value *pointer;
    /// A power of two. The pointer is aligned to it, up to 16.
    unsigned bytes;
    bool isOnStack;
  };
  struct Address {
    Value *pointer;
    llvm::Align alignment;
  };
  void allocateOwnMemory();
  OwnMemory chooseOwnMemory();
  Address addressWithin(const OwnMemory &memory, unsigned bytes,
                        bool mustBeAligned = false);
  void writeScopedSlot();
  void writeOwnMemoryAccess();
  void writeOwnMemoryCopy();
  void readBackOwnMemory();

  // In SharedMemory.cpp.

  /// An array for each workgroup, in shared memory or in `common`. Null if
  /// there is no room.
  Value *allocateForWorkgroup(Type *element, unsigned count, bool inShared);
  void writeBarrier(bool makesCellsReadable);
  void writeExchange();
  void writeMessagePassing();

  // In Atomics.cpp.
  llvm::SyncScope::ID drawScope();
  void writeOwnAtomic(const OwnMemory &memory);
  void writeAtomic();
  void writeSignal(Value *flag, llvm::SyncScope::ID scope);
  void writeWait(Value *flag, llvm::SyncScope::ID scope);

  ModuleState &state;
  llvm::Function &function;
  Random &random;
  const KernelSwarm &swarm;
  const Target &target;
  llvm::IRBuilder<> builder;
  IrValuePool pool;

  Place place;
  /// The joins to which a jump may lead, the innermost last.
  std::vector<Join *> jumpTargets;
  /// Only a kernel has `common`, and the cells in which threads exchange
  /// values.
  Value *output = nullptr, *common = nullptr, *workgroup = nullptr,
        *cells = nullptr;
  Type *cellType = nullptr;
  std::vector<OwnMemory> ownMemory;
  std::vector<llvm::AllocaInst *> variables;
  /// What holds of all that the function returns.
  Facts returned = {UniformIn::Lane, Precision::Exact};
};

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_FUNCTIONWRITER_H
