// A row of the table of operations: one form of one MLIR operation or of one
// intrinsic, with its types, targets, immediates and preconditions.

#ifndef LANEFUZZ_IR_OPROW_H
#define LANEFUZZ_IR_OPROW_H

#include "launch/Target.h"

#include "mlir/IR/Builders.h"

namespace lanefuzz {

enum class Category {
  Constant,
  /// Computes within a lane.
  Scalar,
  /// Takes one element of a vector or a pair.
  Part,
  /// Says which lane or thread this is.
  Identity,
  CrossLane,
  /// Starts or ends whole-wave mode.
  WholeWave,
  Memory,
  Control,
};

/// The type of an operand or a result. A row is generic in `T`, and a
/// conversion in `U` as well.
enum class Slot {
  T,
  U,
  I1,
  I32,
  Index,
  /// SPIR-V's ballot: four words.
  Words,
  /// A pair of a `T`, or an i32, and an i1.
  TAndFlag,
  I32AndFlag,
  I32Twice,
};

/// What an operand must satisfy for the result to be defined.
enum class Precondition {
  None,
  /// Below the type's width.
  ShiftAmount,
  /// Not zero.
  Divisor,
  /// Not zero, and not -1 when the dividend is the most negative number.
  SignedDivisor,
  /// A whole number so small that float arithmetic on it is exact.
  Small,
  Uniform,
  /// The same lane's number in all lanes.
  UniformLane,
  /// Any number will do, but four times a lane's number is the usual.
  LaneAddress,

  // These lead to the source lane, which must exist and be active.
  SourceLane,
  UniformSourceLane,
  ConstantSourceLane,
  SourceXor,
  DistanceUp,
  DistanceDown,

  /// A uniform power of two, with that many first lanes active.
  ShuffleWidth,
  /// PTX's segment mask, from bit 8 on, and its clamp.
  SegmentAndClamp,
  /// Exactly the lanes that arrive together.
  MemberMask,
  /// A ballot with a lane's bit set.
  NotEmpty,
};

struct OperandRule {
  Slot slot;
  Precondition precondition = Precondition::None;
};

/// How an attribute stands for a number.
struct Encoding {
  mlir::Attribute (*encode)(mlir::Builder &, int64_t);
  /// Negative if the attribute, which may be null, is no such number.
  int64_t (*decode)(mlir::Attribute);
};

/// An attribute, or an operand that must be a constant, seen as a number.
struct Immediate {
  llvm::StringRef attribute;
  Encoding encoding;
  int64_t min, max;
  /// What real code mostly has, such as a mask that leaves no lane out.
  std::optional<int64_t> usual;
  /// If there is no attribute. Such operands follow all others.
  unsigned operand = 0;

  int64_t defaultValue() const { return usual.value_or(min); }
  /// Gives nothing if the attribute is missing, malformed or out of range.
  std::optional<int64_t> read(mlir::Operation *op) const;
};

/// What the generator knows about the point where an operation runs.
struct OpContext {
  const Target &target;
  bool wholeWaveActive;
};

using TypeRule = bool (*)(const Target &, mlir::Type t, mlir::Type u);
using TargetRule = bool (*)(const Target &);

struct OpRow {
  /// Of an operation, or of an intrinsic that `llvm.call_intrinsic` calls.
  llvm::StringRef opName;
  /// Tells the rows of one operation apart, such as "row_shl".
  llvm::StringRef variant;
  Category category;

  /// Whether the row has the types T and U. Without a U they are the same.
  TypeRule hasTypes = nullptr;
  /// Both are empty for constants, parts, memory and control flow, whose
  /// operands follow no such pattern.
  std::vector<OperandRule> operands;
  std::vector<Slot> results;
  std::vector<Immediate> immediates;

  /// Null stands for every target.
  TargetRule onTarget = nullptr;
  /// Whether a lane may be disputed or unspecified although every operand is
  /// defined. Null stands for never.
  std::function<bool(const OpContext &, llvm::ArrayRef<int64_t> immediates)>
      mayBeDisputed;
  /// All active lanes get the same result.
  bool uniformResult = false;
  /// The targets on which it is undefined under divergence. Null stands for
  /// none.
  TargetRule needsConvergence = nullptr;
  /// Whether values for the immediates go together. Null stands for always.
  bool (*allowsImmediates)(const Target &, llvm::ArrayRef<int64_t>) = nullptr;
  /// The intrinsic that an operation becomes, if that takes the same operands,
  /// and then the immediates that the row leaves open. "{0}" stands for T.
  std::string becomes;

  std::string name() const;
  /// Its name in LLVM IR, as in `becomes`. Empty if it is no intrinsic there.
  llvm::StringRef llvmName() const {
    return isIntrinsic() ? opName : llvm::StringRef(becomes);
  }
  bool isIntrinsic() const {
    return opName.starts_with("llvm.amdgcn.") ||
           opName.starts_with("llvm.nvvm.");
  }
  bool runsOn(const Target &target) const {
    return !onTarget || onTarget(target);
  }
  bool allows(const Target &target, llvm::ArrayRef<int64_t> values) const {
    return !allowsImmediates || allowsImmediates(target, values);
  }
  /// The position of the operand with this precondition.
  std::optional<unsigned> operandWith(Precondition precondition) const;

  /// The position of the operand that leads to the source lane.
  std::optional<unsigned> offsetOperand() const;

  /// Nothing unless each is there and in range.
  std::optional<llvm::SmallVector<int64_t>>
  readImmediates(mlir::Operation *op) const;
  /// The type in the first such slot of `op`, or else its first type.
  mlir::Type typeOf(Slot slot, mlir::Operation *op) const;
  bool matchesTypes(mlir::Operation *op, const Target &target) const;

  /// Creates the operation. `values` has a number for each immediate.
  mlir::Operation *build(mlir::OpBuilder &builder, mlir::ValueRange arguments,
                         mlir::TypeRange resultTypes,
                         llvm::ArrayRef<int64_t> values) const;
  /// The same, for immediates that the row fixes or that have a usual value.
  mlir::Operation *build(mlir::OpBuilder &builder, mlir::ValueRange arguments,
                         mlir::TypeRange resultTypes) const;
};

mlir::Type typeOfSlot(Slot slot, mlir::Type t, mlir::Type u);

/// Whether a backend has values of this type at all.
bool targetHasType(const Target &target, mlir::Type type);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_OPROW_H
