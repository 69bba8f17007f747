// Float operations on values that are known only within a bound. A result is
// exact where IEEE 754 fixes it, and otherwise carries a bound on its error.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_FLOATBOUNDS_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_FLOATBOUNDS_H

#include "exec/reference/core/Floats.h"
#include "exec/reference/kernel/Scalar.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lanefuzz::kernelref {

using Format = llvm::fltSemantics;

/// What flags, modes and the target leave open.
struct FloatTolerance {
  bool noNaNs = false, noInfinities = false, noSignedZeros = false;
  /// The next operation may use the result before it is rounded.
  bool contracts = false;
  bool reassociates = false;
  /// Denormal operands and results may count as zero.
  bool flushes = false;
  /// A result in between may overflow, so very large or small operands give
  /// anything.
  bool needsModerateOperands = false;
  /// The function is not monotonic, so its operands must be exact.
  bool needsExactOperands = false;
  /// The error of an approximation, in units in the last place and absolute.
  double ulps = 0;
  Wide absoluteError = 0;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
};

/// A scalar, read as a float.
struct Real {
  Real(const Scalar &scalar, const Format &format);
  static Real constant(Wide value, const Format &format);

  Scalar scalar;
  llvm::APFloat value;
  /// Whether it lies from `low` to `high`, or is a NaN.
  bool isBounded;
  Wide low, high;
};

/// Whether the format is `half`, `bfloat`, `float` or `double`.
bool isSupported(const Format &format);
unsigned widthOf(const Format &format);
/// Of a scalar that `isBounded`.
const Format &formatOf(Note note);
double errorOf(const Scalar &bounded);

/// It must be monotonic in each operand on each side of zero.
using RealFunction = llvm::function_ref<Wide(llvm::ArrayRef<Wide>)>;

Scalar applyFloat(FloatOp op, llvm::ArrayRef<Real> operands,
                  FloatTolerance tolerance);
/// The function's value is rounded to `format`.
Scalar applyFunction(RealFunction function, const Format &format,
                     llvm::ArrayRef<Real> operands,
                     const FloatTolerance &tolerance);
/// `a * b + c`, fused or not.
Scalar multiplyAdd(llvm::ArrayRef<Real> operands, FloatTolerance tolerance);
/// One of the two.
Scalar eitherFloat(const Real &chosen, const Real &other,
                   Uncertainty uncertainty);
/// Applies `nnan`, `ninf` and `nsz` to a value that is passed on as it is.
Scalar applyFlags(const Real &real, const FloatTolerance &tolerance);
/// For `fneg`, `fabs` and `copysign`.
Scalar withSign(const Real &real, bool negative);

/// For a result that is no float, such as a comparison. The function gets the
/// ends of each operand's range, and the result is known if it gives one value.
Scalar decide(
    llvm::function_ref<std::optional<uint64_t>(llvm::ArrayRef<Wide>)> function,
    unsigned width, llvm::ArrayRef<Real> operands,
    const FloatTolerance &tolerance);

/// A sum whose terms are added in any order, and rounded in any direction.
class FloatSum {
public:
  void add(const Real &term);
  void addProduct(const Real &a, const Real &b);
  Scalar result(const Format &format) const;

private:
  void addTerm(Wide value, Wide termError);
  void noteOperand(const Real &operand);

  Wide sum = 0, magnitude = 0, error = 0;
  unsigned terms = 0;
  /// Every term is a multiple of 2 to this power.
  int lowestBit = INT_MAX;
  Uncertainty uncertainty;
  bool isBounded = true;
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_FLOATBOUNDS_H
