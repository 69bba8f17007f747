// Float arithmetic. All but the square root is APFloat's.

#include "exec/reference/core/Floats.h"

#include <cmath>

using llvm::APFloat;
using llvm::RoundingMode;

namespace lanefuzz {

Wide toWide(const APFloat &value) { return value.convertToDouble(); }

APFloat fromWide(const llvm::fltSemantics &format, Wide value,
                 RoundingMode mode) {
  bool losesInfo = false;
  APFloat result{double(value)};
  if (Wide(double(value)) != value && std::isfinite(value)) {
    // A quad holds it whole, so that it is rounded only once.
    int exponent = 0;
    Wide fraction = std::frexp(value, &exponent);
    APFloat rest(double(fraction - double(fraction)));
    result = APFloat(double(fraction));
    result.convert(APFloat::IEEEquad(), mode, &losesInfo);
    rest.convert(APFloat::IEEEquad(), mode, &losesInfo);
    result = scalbn(result + rest, exponent, mode);
  }
  result.convert(format, mode, &losesInfo);
  return result;
}

/// The host's root of a `double` is rounded to nearest. The sign of what its
/// square leaves over says on which side the true root lies.
static FloatResult squareRoot(const APFloat &value, RoundingMode mode) {
  double square = value.convertToDouble(), root = std::sqrt(square);
  Wide rest =
      std::isfinite(root) ? std::fma(-Wide(root), Wide(root), square) : 0;
  Wide nudged = rest == 0 ? root : root + std::copysign(root * 0x1p-60L, rest);
  APFloat result = fromWide(value.getSemantics(), nudged, mode);
  return {result, rest == 0 && toWide(result) == root};
}

static FloatResult choose(FloatOp op, const APFloat &a, const APFloat &b) {
  using enum FloatOp;
  if (op == Minimum || op == Maximum)
    return {op == Minimum ? minimum(a, b) : maximum(a, b)};
  bool least = op == MinNum || op == MinimumNum;
  bool isOpen =
      (op == MinNum || op == MaxNum) &&
      (a.isSignaling() || b.isSignaling() || (a == b && !a.bitwiseIsEqual(b)));
  return {least ? minimumnum(a, b) : maximumnum(a, b), true, isOpen};
}

FloatResult computeFloat(FloatOp op, llvm::ArrayRef<APFloat> operands,
                         RoundingMode mode) {
  APFloat value = operands[0];
  auto rounded = [&](APFloat::opStatus status) {
    return FloatResult{value, !(status & APFloat::opInexact)};
  };
  switch (op) {
  case FloatOp::Add:
    return rounded(value.add(operands[1], mode));
  case FloatOp::Sub:
    return rounded(value.subtract(operands[1], mode));
  case FloatOp::Mul:
    return rounded(value.multiply(operands[1], mode));
  case FloatOp::Div:
    return rounded(value.divide(operands[1], mode));
  case FloatOp::Rem:
    return rounded(value.mod(operands[1]));
  case FloatOp::Fma:
    return rounded(value.fusedMultiplyAdd(operands[1], operands[2], mode));
  case FloatOp::Sqrt:
    return squareRoot(value, mode);
  case FloatOp::Round:
    value.roundToIntegral(mode);
    return {value};
  default:
    return choose(op, value, operands[1]);
  }
}

} // namespace lanefuzz
