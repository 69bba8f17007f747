// The meaning of the integer operations, with their rules for poison.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_INTEGERS_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_INTEGERS_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace lanefuzz {

/// Nothing stands for poison.
using IntOrPoison = std::optional<llvm::APInt>;

/// The promises of an operation. To break one gives poison.
struct PoisonFlags {
  bool noSignedWrap = false, noUnsignedWrap = false;
  bool exact = false, disjoint = false, sameSign = false;

  bool any() const {
    return noSignedWrap || noUnsignedWrap || exact || disjoint || sameSign;
  }
};

// clang-format off
enum class IntOp {
  Add, Sub, Mul, Shl, LShr, AShr, And, Or, Xor,
  SMin, SMax, UMin, UMax, SMulHigh, UMulHigh,
  SAddSat, UAddSat, SSubSat, USubSat, SShlSat, UShlSat,
  // Divisions. `Up` and `Down` say how they round.
  UDiv, UDivUp, URem, SDiv, SDivUp, SDivDown, SRem,
  // These give one bit.
  Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle,
  SAddOverflow, UAddOverflow, SSubOverflow, USubOverflow, SMulOverflow,
  UMulOverflow,
};

enum class UnaryIntOp {
  CountOnes, LeadingZeros, TrailingZeros, ReverseBits, SwapBytes, Abs,
};
// clang-format on

inline bool isDivision(IntOp op) {
  return op >= IntOp::UDiv && op <= IntOp::SRem;
}

/// Why a division is undefined behaviour, or empty. An operand is nothing if it
/// is not defined.
llvm::StringRef divisionProblem(IntOp op, const IntOrPoison &dividend,
                                const IntOrPoison &divisor);

/// A division must have no `divisionProblem`.
IntOrPoison computeInt(IntOp op, const llvm::APInt &a, const llvm::APInt &b,
                       PoisonFlags flags = {});
/// With `edgeIsPoison`, counting the zeros of 0 is poison, and so is the
/// magnitude of the least number.
IntOrPoison computeInt(UnaryIntOp op, const llvm::APInt &value,
                       bool edgeIsPoison = false);
IntOrPoison truncateInt(const llvm::APInt &value, unsigned bits,
                        PoisonFlags flags);
/// Shifts two operands as one number, and keeps the half that it shifts
/// towards.
llvm::APInt funnelShift(bool left, const llvm::APInt &high,
                        const llvm::APInt &low, const llvm::APInt &by);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_INTEGERS_H
