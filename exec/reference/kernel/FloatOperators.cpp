// Reads LLVM's instructions on floats, and what its flags and attributes leave
// open in them.

#include "exec/reference/kernel/Step.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Operator.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::kernelref {

static FastMathFlags flagsOf(const Step &step) {
  const auto *op = dyn_cast<FPMathOperator>(&step.op);
  FastMathFlags flags = op ? op->getFastMathFlags() : FastMathFlags();
  const auto *instruction = dyn_cast<Instruction>(&step.op);
  if (!instruction)
    return flags;
  // A function that is inlined comes under the kernel's attributes.
  for (const Function *function :
       {instruction->getFunction(), &step.execution.kernel}) {
    auto isSet = [&](StringRef name) {
      return function->getFnAttribute(name).getValueAsString() == "true";
    };
    if (isSet("unsafe-fp-math"))
      flags.setFast();
    flags.setNoNaNs(flags.noNaNs() || isSet("no-nans-fp-math"));
    flags.setNoInfs(flags.noInfs() || isSet("no-infs-fp-math"));
    flags.setNoSignedZeros(flags.noSignedZeros() ||
                           isSet("no-signed-zeros-fp-math"));
    flags.setApproxFunc(flags.approxFunc() || isSet("approx-func-fp-math"));
  }
  return flags;
}

FloatTolerance toleranceOf(const Step &step, const Format &format) {
  FastMathFlags flags = flagsOf(step);
  FloatTolerance tolerance = {flags.noNaNs(), flags.noInfs(),
                              flags.noSignedZeros(), flags.allowContract(),
                              flags.allowReassoc()};
  const auto *instruction = dyn_cast<Instruction>(&step.op);
  const Function &kernel = step.execution.kernel;
  // A narrower format may be computed as `float`.
  const Format &widened = widthOf(format) < 32 ? APFloat::IEEEsingle() : format;
  for (const Function *function :
       {instruction ? instruction->getFunction() : &kernel, &kernel})
    for (const Format *each : {&format, &widened})
      tolerance.flushes |=
          function->getDenormalMode(*each) != DenormalMode::getIEEE();
  if (const auto *op = dyn_cast<FPMathOperator>(&step.op))
    tolerance.ulps = op->getFPAccuracy();
  return tolerance;
}

bool mayApproximate(const Step &step) { return flagsOf(step).approxFunc(); }

void applyFloatFlags(Step &step) {
  const auto *op = dyn_cast<FPMathOperator>(&step.op);
  if (!op || !step.op.getType()->isFPOrFPVectorTy() ||
      !isSupported(step.resultFormat()))
    return;
  FastMathFlags flags = flagsOf(step);
  FloatTolerance tolerance = {flags.noNaNs(), flags.noInfs(),
                              flags.noSignedZeros()};
  if (!flags.noNaNs() && !flags.noInfs() && !flags.noSignedZeros())
    return;
  const Format &format = step.resultFormat();
  mapElements(step, [&](unsigned element, unsigned lane) {
    return applyFlags({step.out.at(element, lane), format}, tolerance);
  });
}

Scalar floatToInteger(const Real &real, unsigned width, bool isSigned,
                      bool saturates, const FloatTolerance &tolerance) {
  return decide(
      [&](ArrayRef<Wide> x) -> std::optional<uint64_t> {
        APSInt result(width, !isSigned);
        bool isExact = false;
        APFloat::opStatus status =
            APFloat(double(x[0]))
                .convertToInteger(result, tolerance.rounding, &isExact);
        if (!saturates && status & APFloat::opInvalidOp)
          return std::nullopt;
        return result.getZExtValue();
      },
      width, real, tolerance);
}

Scalar integerToFloat(const Integer &value, bool isSigned, const Format &format,
                      RoundingMode mode) {
  APFloat result(format);
  result.convertFromAPInt(value.bits, isSigned, mode);
  return Scalar::exact(result.bitcastToAPInt().getZExtValue())
      .weakened(value.uncertainty, widthOf(format));
}

Scalar compareFloats(unsigned predicate, ArrayRef<Real> operands,
                     const FloatTolerance &tolerance) {
  // A predicate has a bit for equal, greater, less and unordered.
  Scalar relation = decide(
      [](ArrayRef<Wide> x) -> std::optional<uint64_t> {
        return x[0] == x[1] ? 0 : x[0] > x[1] ? 1 : x[0] < x[1] ? 2 : 3;
      },
      2, operands, tolerance);
  return Scalar::exact(predicate >> relation.bits & 1)
      .weakened(relation.uncertainty, 1);
}

Scalar convertFloat(const Real &real, const Format &format,
                    const FloatTolerance &tolerance) {
  return applyFunction([](ArrayRef<Wide> x) { return x[0]; }, format, real,
                       tolerance);
}

static void convertToInteger(Step &step, bool isSigned) {
  FloatTolerance tolerance = toleranceOf(step, step.formatOf(0));
  tolerance.rounding = RoundingMode::TowardZero;
  unsigned width = step.out.layout->elementWidth;
  bool saturates = step.name.ends_with(".sat");
  if (width <= 64)
    return mapFloats(step, 1, [&](ArrayRef<Real> x) {
      return floatToInteger(x[0], width, isSigned, saturates, tolerance);
    });
  mapIntegers(step, 1, [&](ArrayRef<APInt> x) -> IntOrPoison {
    APSInt result(width, !isSigned);
    bool isExact = false;
    APFloat::opStatus status =
        APFloat(step.formatOf(0), x[0])
            .convertToInteger(result, tolerance.rounding, &isExact);
    return !saturates && status & APFloat::opInvalidOp ? IntOrPoison() : result;
  });
}

static void convertFromInteger(Step &step, bool isSigned) {
  const auto *conversion = dyn_cast<PossiblyNonNegInst>(&step.op);
  mapElements(step, [&](unsigned element, unsigned lane) {
    Integer value = step.in[0].integerAt(element, lane);
    if (conversion && conversion->hasNonNeg() && value.bits.isNegative())
      value.uncertainty.add({Cause::Poison});
    return integerToFloat(value, isSigned, step.resultFormat(),
                          RoundingMode::NearestTiesToEven);
  });
}

static void resizeFloats(Step &step) {
  const Format &format = step.resultFormat();
  FloatTolerance tolerance = toleranceOf(step, format);
  tolerance.flushes |= toleranceOf(step, step.formatOf(0)).flushes;
  // It may round twice.
  if (mayApproximate(step) && widthOf(format) < step.in[0].width())
    tolerance.ulps += 1;
  mapFloats(step, 1, [&](ArrayRef<Real> x) {
    return convertFloat(x[0], format, tolerance);
  });
}

static FloatTolerance toleranceOfDivision(const Step &step) {
  FloatTolerance tolerance = toleranceOf(step, step.resultFormat());
  FastMathFlags flags = flagsOf(step);
  // It may become a product with a reciprocal, or with a reciprocal root.
  if (flags.allowReciprocal() || flags.approxFunc() ||
      (flags.allowContract() &&
       intrinsicNameOf(*step.op.getOperand(1)) == "sqrt")) {
    tolerance.ulps += 3;
    tolerance.needsModerateOperands = true;
  }
  // A division of bounded accuracy need not handle the ends of the range.
  tolerance.needsModerateOperands |= tolerance.ulps > 0;
  return tolerance;
}

/// An approximation for `double` refines a reciprocal, which turns an infinity
/// on the way into a NaN.
static void divide(Step &step) {
  FloatTolerance tolerance = toleranceOfDivision(step);
  bool refines = mayApproximate(step) && widthOf(step.resultFormat()) == 64;
  mapFloats(step, 2, [&](ArrayRef<Real> x) {
    Scalar quotient = applyFloat(FloatOp::Div, x, tolerance);
    return refines && (x[0].value.isInfinity() || !x[1].value.isFiniteNonZero())
               ? quotient.weakened({Cause::Choice}, 64)
               : quotient;
  });
}

void evaluateFloatOperator(Step &step, unsigned opcode) {
  auto arithmetic = [&](FloatOp op, const FloatTolerance &tolerance) {
    mapFloats(step, 2,
              [&](ArrayRef<Real> x) { return applyFloat(op, x, tolerance); });
  };
  switch (opcode) {
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return convertToInteger(step, opcode == Instruction::FPToSI);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return convertFromInteger(step, opcode == Instruction::SIToFP);
  case Instruction::FPTrunc:
  case Instruction::FPExt:
    return resizeFloats(step);
  case Instruction::FDiv:
    return divide(step);
  case Instruction::FNeg:
    mapFloats(step, 1, [](ArrayRef<Real> x) {
      return withSign(x[0], !x[0].value.isNegative());
    });
    return applyFloatFlags(step);
  default:
    break;
  }
  FloatTolerance tolerance = toleranceOf(step, step.formatOf(0));
  if (opcode == Instruction::FCmp)
    return mapFloats(step, 2, [&](ArrayRef<Real> x) {
      return compareFloats(cast<FCmpInst>(step.op).getPredicate(), x,
                           tolerance);
    });
  arithmetic(opcode == Instruction::FAdd   ? FloatOp::Add
             : opcode == Instruction::FSub ? FloatOp::Sub
             : opcode == Instruction::FMul ? FloatOp::Mul
                                           : FloatOp::Rem,
             tolerance);
  // An approximate remainder comes from a rounded quotient, and can be far off.
  if (opcode == Instruction::FRem && mayApproximate(step))
    weakenResult(step, {Cause::Rounding});
}

} // namespace lanefuzz::kernelref
