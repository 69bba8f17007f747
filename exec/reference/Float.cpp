// The semantics of the float operations. Only an exact result that is zero or a
// normal number is specified, so modes of rounding and flushing play no part.

#include "exec/reference/Semantics.h"
#include "ir/ArgsAndResults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

using Real = const APFloat &;
static constexpr auto nearest = APFloat::rmNearestTiesToEven;

static const llvm::fltSemantics &formatOf(const Step &step) {
  return cast<FloatType>(getElementTypeOrSelf(step.op->getResult(0)))
      .getFloatSemantics();
}

static bool isPlain(Real value) { return value.isZero() || value.isNormal(); }

static Lane toLane(Real value, APFloat::opStatus status, State state) {
  if (status != APFloat::opOK || !isPlain(value))
    return {};
  return {value.bitcastToAPInt().getZExtValue(), state};
}

/// `compute` changes its first argument, and returns a status.
static void mapFloats(Step &step, auto compute) {
  const llvm::fltSemantics &format = formatOf(step);
  unsigned bits = APFloat::getSizeInBits(format);
  // Fast-math flags let the compiler give other results.
  auto flags = step.op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  bool strict = !flags || flags.getValue() == arith::FastMathFlags::none;
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    APFloat left(format, APInt(bits, a.bits)),
        right(format, APInt(bits, b.bits));
    bool specified = strict && isPlain(left) && isPlain(right);
    APFloat::opStatus status = compute(left, right);
    step.out[0][lane] =
        specified ? toLane(left, status, std::max(a.state, b.state)) : Lane();
  }
}

template <APFloat::opStatus (APFloat::*Operation)(Real, llvm::RoundingMode)>
static void arithmetic(Step &step) {
  mapFloats(step,
            [](APFloat &a, Real b) { return (a.*Operation)(b, nearest); });
}

/// Only `minimum` and `maximum` order the two zeros.
template <APFloat (*Choose)(Real, Real), bool OrdersZeros>
static void choice(Step &step) {
  mapFloats(step, [](APFloat &a, Real b) {
    bool open = !OrdersZeros && a == b && !a.bitwiseIsEqual(b);
    a = Choose(a, b);
    return open ? APFloat::opInexact : APFloat::opOK;
  });
}

static void fromSigned(Step &step) {
  unsigned bits = elementBits(step.op->getOperand(0).getType());
  for (unsigned lane : step.active) {
    Lane value = step.in[0][lane];
    APFloat result(formatOf(step));
    APFloat::opStatus status = result.convertFromAPInt(
        APInt(bits, value.bits), /*IsSigned=*/true, nearest);
    step.out[0][lane] = toLane(result, status, value.state);
  }
}

void addFloatEvaluators(EvaluatorTable &evaluators) {
  evaluators["arith.addf"] = arithmetic<&APFloat::add>;
  evaluators["arith.subf"] = arithmetic<&APFloat::subtract>;
  evaluators["arith.mulf"] = arithmetic<&APFloat::multiply>;
  evaluators["arith.minimumf"] = choice<llvm::minimum, true>;
  evaluators["arith.maximumf"] = choice<llvm::maximum, true>;
  evaluators["arith.minnumf"] = choice<llvm::minimum, false>;
  evaluators["arith.maxnumf"] = choice<llvm::maximum, false>;
  evaluators["arith.sitofp"] = fromSigned;
}

} // namespace lanefuzz
