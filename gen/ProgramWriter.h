// Writes one program, statement by statement.

#ifndef LANEFUZZ_GEN_PROGRAMWRITER_H
#define LANEFUZZ_GEN_PROGRAMWRITER_H

#include "gen/LazyMemberMask.h"
#include "gen/ValuePool.h"
#include "ir/Config.h"

#include "mlir/IR/OwningOpRef.h"

namespace lanefuzz {

class ProgramWriter {
public:
  ProgramWriter(mlir::MLIRContext &context, Random &random,
                const Config &config, const SupportedOps &supported);

  mlir::OwningOpRef<mlir::func::FuncOp> write(llvm::StringRef name,
                                              unsigned scale = 1);
  /// A program of one idiom or one cross-lane statement.
  mlir::OwningOpRef<mlir::func::FuncOp> writeIdiom();

private:
  /// What is known about the lanes that reach a statement.
  struct ActiveLanes {
    /// This many first lanes of the wave are active.
    unsigned activePrefix;
    /// No lane from this one on is active.
    unsigned laneLimit;
    LazyMemberMask *members;
    /// Whether a branch or a loop may have turned lanes off.
    bool diverged = false;
    bool inDivergentLoop = false;
    /// Under a condition inside such a loop, where cross-lane results may be
    /// disputed.
    bool mayLeaveLoop = false;
    unsigned depth = 0;

    ActiveLanes inside(bool divergent, bool isLoop) const;
  };

  struct Memory {
    mlir::Value memref;
    /// Otherwise any value may be stored in it.
    bool holdsDefined;
  };

  /// Which lanes run a loop's body. Each function writes a condition at the
  /// builder's insertion point.
  struct LoopShape {
    bool divergent;
    /// Ahead of the loop, for the first iteration. Null if all lanes run it.
    llvm::function_ref<mlir::Value()> enters;
    /// At the end of the body, for the next iteration.
    llvm::function_ref<mlir::Value()> repeats;
    /// Called once the body's statements are written.
    llvm::function_ref<void()> afterStatements = nullptr;
  };

  using Values = std::vector<mlir::Value>;

  // Operations.cpp
  void writeScalar();
  void writeLoad();
  void writeStore(mlir::Value value);
  std::optional<std::pair<mlir::Type, mlir::Type>>
  chooseTypes(const OpRow &row);
  mlir::Value operandFor(Precondition precondition, mlir::Type type);
  llvm::SmallVector<int64_t> drawImmediates(const OpRow &row, unsigned usual) {
    return swarm.drawImmediates(random, row, usual);
  }
  mlir::Operation *build(const OpRow &row, mlir::ValueRange operands,
                         mlir::Type t, mlir::Type u,
                         llvm::ArrayRef<int64_t> immediates);
  const Memory &chooseMemory(mlir::Type type, bool mustTakeAnything);
  mlir::Value indexInto(const Memory &memory);

  // CrossLane.cpp
  void writeCrossLane(const ActiveLanes &lanes);
  void writeShuffle(const OpRow &row, mlir::Type type,
                    const ActiveLanes &lanes);
  void writeRotate(const OpRow &row, mlir::Type type, const ActiveLanes &lanes);
  void writeLaneRead(const OpRow &row, mlir::Type type,
                     const ActiveLanes &lanes);
  mlir::Value smallFloat(mlir::Type type);
  void writeReduction(const OpRow &row, mlir::Type type,
                      const ActiveLanes &lanes);
  bool worksAnywhere(const OpRow &row) const;
  Values crossLaneOperands(const OpRow &row, mlir::Type t,
                           const ActiveLanes &lanes);
  mlir::Value writeBallot(mlir::Value condition, const ActiveLanes &lanes);
  mlir::Value bitOfLane(mlir::Value mask, mlir::Value lane);
  void recordCrossLane(const OpRow &row, mlir::Operation *op,
                       const ActiveLanes &lanes);
  mlir::Value writeHelper(llvm::StringRef rowName, mlir::ValueRange operands,
                          mlir::TypeRange types, const ActiveLanes &lanes);
  mlir::Value ballotOfMembers(mlir::Value condition, const ActiveLanes &lanes);
  mlir::Value crossLaneOperand(const OperandRule &rule, mlir::Type type,
                               Guarantees required, const ActiveLanes &lanes);
  mlir::Value partOf(mlir::Value whole, unsigned index, mlir::Type type);
  Values scalarsOf(mlir::Value result, Slot slot);
  mlir::Value drawOffset(unsigned bound, Guarantees required = definedValue);
  mlir::Value sourceLane(Precondition rule, mlir::Value offset);
  mlir::Value isActive(mlir::Value lane, const ActiveLanes &lanes);
  void offerWhere(mlir::Value valid, mlir::Value result);

  // Idioms.cpp
  void writeFusableDpp(const ActiveLanes &lanes);
  void writeScan(const ActiveLanes &lanes);
  void writeBallotOfBallot(const ActiveLanes &lanes);
  void writeAroundBranch(const ActiveLanes &lanes);
  Values writeManyLoads();
  const OpRow *chooseDppRow(mlir::Type type);
  mlir::Value writeFusableMove(const OpRow &move, mlir::Value source,
                               const ActiveLanes &lanes,
                               bool staysSmall = false);

  // ControlFlow.cpp
  void writeStatements(const ActiveLanes &lanes, unsigned size);
  void writeIf(const ActiveLanes &lanes, unsigned size);
  void writeFor(const ActiveLanes &lanes, unsigned size);
  void writeWhile(const ActiveLanes &lanes, unsigned size);
  Values writeLoopBody(mlir::Block &body, Values &inits, const LoopShape &shape,
                       const ActiveLanes &lanes, unsigned size);
  /// A region for an operation that does not exist yet. MLIR needs it to name
  /// some parent.
  mlir::Region newRegion() const { return mlir::Region(function.get()); }
  Values drawLoopVariables();
  mlir::Value smallNumber(mlir::Type type, Guarantees required);
  Values mergeUnused(Values unused, unsigned most);
  mlir::Value mix(mlir::Value into, mlir::Value value);

  Random &random;
  const Config &config;
  const Target &target;
  SwarmConfig swarm;
  mlir::OpBuilder builder;
  mlir::Location location;
  mlir::OwningOpRef<mlir::func::FuncOp> function;
  ValuePool pool;
  std::vector<Memory> memories;

  /// Counts the operations written so far, constants aside.
  struct Counter : mlir::OpBuilder::Listener {
    void notifyOperationInserted(mlir::Operation *op,
                                 mlir::OpBuilder::InsertPoint) override {
      count += !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
               !op->hasTrait<mlir::OpTrait::ConstantLike>();
    }
    unsigned count = 0;
  } written;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_PROGRAMWRITER_H
