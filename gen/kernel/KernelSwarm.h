// The small subset of types, operations and statements that one kernel uses.
// See gen/SwarmConfig.h for why.

#ifndef LANEFUZZ_GEN_KERNEL_KERNELSWARM_H
#define LANEFUZZ_GEN_KERNEL_KERNELSWARM_H

#include "gen/SwarmConfig.h"

#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz::kernelgen {

enum class KernelStatement {
  Integer,
  /// A few operations that a backend may select as one instruction.
  IntegerIdiom,
  Float,
  Vector,
  Conversion,
  MathIntrinsic,
  CrossLane,
  WholeWave,
  Matrix,
  Load,
  /// An access of memory that no other thread uses, such as the stack.
  OwnMemory,
  /// A store to the thread's own cell, a load of another's, or a barrier.
  Exchange,
  Atomic,
  /// One wave passes data to the others through a flag.
  MessagePassing,
  /// Enough values to spill, which stay live across other statements.
  LiveValues,
  Call,
  If,
  Switch,
  Loop,
  IrreducibleLoop,
  /// A few blocks with any edges among them.
  Graph,
  /// Statements from which a jump can lead to their end.
  Region,
  Jump,
};

struct KernelSwarm {
  const Target &target() const { return table.target; }
  bool has(KernelStatement statement) const {
    return llvm::is_contained(statements, statement);
  }
  bool sharesMemory() const {
    return has(KernelStatement::Exchange) ||
           has(KernelStatement::MessagePassing);
  }

  /// An entry of `choices`. A kernel uses only a few of each list.
  template <typename Range>
  const auto &pickUsual(Random &random, const Range &choices) const {
    size_t count = std::size(choices);
    Random fixed = {salt, count, random.below(variety)};
    return *std::next(std::begin(choices), fixed.below(count));
  }

  /// Whether the row has this type as T, and the toolchain compiles it so.
  bool takes(const OpRow &row, llvm::Type *type) const;

  /// What it shares with the programs in MLIR: the target, the rows, and how
  /// operands and immediates are drawn.
  SwarmConfig table;
  mlir::MLIRContext &mlirContext;
  unsigned llvmVersion;

  /// In these lists a choice is repeated to make it more likely. `types` has
  /// those of the two lists before it.
  std::vector<llvm::Type *> integerTypes, floatTypes, types;
  std::vector<KernelStatement> statements;
  /// The percent of constructs whose result goes at once to an operation that
  /// shows whether the compiler takes it for uniform, and the rows for that.
  unsigned probedJoins = 0;
  std::vector<const OpRow *> uniformResultRows;

  /// The percent of statements that end their block, with no condition.
  unsigned blockEnds = 0;
  /// About how many statements to write.
  int size = 0;
  uint64_t salt = 0;
  /// The most entries of a list that `pickUsual` gives.
  unsigned variety = 1;
  /// Whether inputs and outputs go through AMD's buffer resources, as Triton's
  /// do.
  bool usesBufferResources = false;
  bool usesTokens = false, usesFastMath = false;
  /// GlobalISel declines a whole kernel for one `bfloat`, convergence token,
  /// saturating conversion or three-way comparison.
  bool isForGlobalISel = false;
  /// Whether the outputs of one thread are adjacent.
  bool groupsOutputsByThread = false;
};

KernelSwarm drawKernelSwarm(Random &random, const Pipeline &pipeline,
                            const SupportedOps &supported, unsigned llvmVersion,
                            llvm::LLVMContext &context,
                            mlir::MLIRContext &mlirContext);

inline unsigned bitsOf(llvm::Type *type) {
  return type->getPrimitiveSizeInBits().getFixedValue();
}

/// With the shape and the width of a type of floats.
inline llvm::Type *integersLike(llvm::Type *type) {
  return type->getWithNewType(
      llvm::Type::getIntNTy(type->getContext(), type->getScalarSizeInBits()));
}

/// Integers fill whole bytes in memory, so that no bit is unspecified.
inline llvm::Type *storedTypeOf(llvm::Type *type) {
  if (!type->isIntOrIntVectorTy())
    return type;
  return type->getWithNewBitWidth(
      std::max<uint64_t>(llvm::PowerOf2Ceil(type->getScalarSizeInBits()), 8));
}

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_KERNELSWARM_H
