// A row of the table of operations: one form of one MLIR operation, with its
// types, targets, immediates and preconditions.

#ifndef LANEFUZZ_IR_OPROW_H
#define LANEFUZZ_IR_OPROW_H

#include "launch/Target.h"

#include "mlir/IR/Builders.h"

namespace lanefuzz {

enum class Category {
  Constant,
  /// Computes within a lane.
  Scalar,
  /// Says which lane or thread this is.
  Identity,
  CrossLane,
  Memory,
  Control,
};

/// The type of an operand or a result. A row is generic in `T`, and a
/// conversion in `U` as well.
enum class Slot { T, U, I1, I32, Index };

/// What an operand must satisfy for the result to be defined.
enum class Precondition {
  None,
  /// Below the type's width.
  ShiftAmount,
  /// Not zero.
  Divisor,
  /// Not zero, and not -1 when the dividend is the most negative number.
  SignedDivisor,
  /// A lane below the width.
  SourceLane,
  /// Not negative. Lanes that would read below lane 0 get no value.
  DistanceUp,
  /// Not negative. Lanes that would read at or above the width get no value.
  DistanceDown,
  /// A uniform power of two, with that many first lanes active.
  ShuffleWidth,
};

struct OperandRule {
  Slot slot;
  Precondition precondition = Precondition::None;
};

/// An attribute, seen as a number.
struct Immediate {
  enum class Encoding {
    I1,
    I32,
    I64,
    /// Four selectors. As a number they are its digits in base four.
    QuadSelectors,
    DppKind,
    ShuffleMode,
    Dimension,
  };

  llvm::StringRef attribute;
  Encoding encoding;
  int64_t min, max;
  /// What real code mostly has, such as a mask that leaves no lane out.
  std::optional<int64_t> usual;

  mlir::Attribute encode(mlir::Builder &builder, int64_t value) const;
  /// Gives nothing if the attribute is missing, malformed or out of range.
  std::optional<int64_t> read(mlir::Operation *op) const;
};

/// Where an operation stands, as far as the generator can be sure.
struct Circumstances {
  const Target &target;
  bool wholeWaveActive;
};

struct OpRow {
  llvm::StringRef opName;
  /// Tells the rows of one operation apart, such as "row_shl".
  llvm::StringRef variant;
  Category category;

  /// Whether the row has the types T and U. Without a U they are the same.
  bool (*hasTypes)(mlir::Type t, mlir::Type u) = nullptr;
  /// Both are empty for constants, memory and control flow, whose operands
  /// follow no such pattern.
  std::vector<OperandRule> operands;
  std::vector<Slot> results;
  std::vector<Immediate> immediates;

  /// Null stands for every target.
  bool (*onTarget)(const Target &) = nullptr;
  /// Whether a lane may be disputed although every operand is defined. Null
  /// stands for never.
  std::function<bool(const Circumstances &, mlir::Operation *)> mayBeDisputed;
  /// All active lanes get the same result.
  bool uniformResult = false;

  std::string name() const;
  bool runsOn(const Target &target) const {
    return !onTarget || onTarget(target);
  }
  bool matchesImmediates(mlir::Operation *op) const;
  bool matchesTypes(mlir::Operation *op) const;

  /// Creates the operation. `values` has a number for each immediate.
  mlir::Operation *build(mlir::OpBuilder &builder, mlir::ValueRange arguments,
                         mlir::TypeRange resultTypes,
                         llvm::ArrayRef<int64_t> values) const;
};

mlir::Type typeOfSlot(Slot slot, mlir::Type t, mlir::Type u);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_OPROW_H
