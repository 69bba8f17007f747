// Reads the float operations of MLIR. Only an exact result that is zero or a
// normal number is specified, so modes of rounding and flushing play no part.

#include "exec/reference/Semantics.h"
#include "exec/reference/core/Floats.h"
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

static Lane toLane(Real value, bool isExact, State state) {
  if (!isExact || !isPlain(value))
    return {};
  return {value.bitcastToAPInt().getZExtValue(), state};
}

template <FloatOp Op>
static void arithmetic(Step &step) {
  const llvm::fltSemantics &format = formatOf(step);
  unsigned bits = APFloat::getSizeInBits(format);
  // Fast-math flags let the compiler give other results.
  auto flags = step.op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  bool strict = !flags || flags.getValue() == arith::FastMathFlags::none;
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    APFloat operands[] = {{format, APInt(bits, a.bits)},
                          {format, APInt(bits, b.bits)}};
    FloatResult result = computeFloat(Op, operands);
    bool specified =
        strict && llvm::all_of(operands, isPlain) && !result.isOpen;
    step.out[0][lane] = toLane(result.value, specified && result.isExact,
                               std::max(a.state, b.state));
  }
}

static void fromSigned(Step &step) {
  unsigned bits = elementBits(step.op->getOperand(0).getType());
  for (unsigned lane : step.active) {
    Lane value = step.in[0][lane];
    APFloat result(formatOf(step));
    APFloat::opStatus status = result.convertFromAPInt(
        APInt(bits, value.bits), /*IsSigned=*/true, nearest);
    step.out[0][lane] = toLane(result, status == APFloat::opOK, value.state);
  }
}

void addFloatEvaluators(EvaluatorTable &evaluators) {
  evaluators["arith.addf"] = arithmetic<FloatOp::Add>;
  evaluators["arith.subf"] = arithmetic<FloatOp::Sub>;
  evaluators["arith.mulf"] = arithmetic<FloatOp::Mul>;
  evaluators["arith.minimumf"] = arithmetic<FloatOp::Minimum>;
  evaluators["arith.maximumf"] = arithmetic<FloatOp::Maximum>;
  evaluators["arith.minnumf"] = arithmetic<FloatOp::MinNum>;
  evaluators["arith.maxnumf"] = arithmetic<FloatOp::MaxNum>;
  evaluators["arith.sitofp"] = fromSigned;
}

} // namespace lanefuzz
