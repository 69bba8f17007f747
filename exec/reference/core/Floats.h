// The meaning of the float operations, as IEEE 754 fixes it.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_FLOATS_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_FLOATS_H

#include "llvm/ADT/APFloat.h"

namespace lanefuzz {

// clang-format off
enum class FloatOp {
  Add, Sub, Mul, Div, Rem, Fma, Sqrt,
  /// To an integer, in the direction of the rounding mode.
  Round,
  /// These differ in how they treat NaNs and the two zeros.
  Minimum, Maximum, MinNum, MaxNum, MinimumNum, MaximumNum,
};
// clang-format on

struct FloatResult {
  llvm::APFloat value;
  /// Whether nothing was rounded away.
  bool isExact = true;
  /// Whether there is another right result: the other zero, or what a signaling
  /// NaN gives.
  bool isOpen = false;
};

FloatResult
computeFloat(FloatOp op, llvm::ArrayRef<llvm::APFloat> operands,
             llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven);

/// The host's widest float. It holds every value of the formats up to `double`.
using Wide = long double;

Wide toWide(const llvm::APFloat &value);
llvm::APFloat
fromWide(const llvm::fltSemantics &format, Wide value,
         llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_FLOATS_H
