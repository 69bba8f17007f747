// Integer arithmetic, as LLVM's language reference has it.

#include "exec/reference/core/Integers.h"

#include "llvm/Support/ErrorHandling.h"

using llvm::APInt;

namespace lanefuzz {

using Int = const APInt &;
using Overflowing = APInt (APInt::*)(Int, bool &) const;
using enum IntOp;

static bool overflows(Overflowing compute, Int a, Int b) {
  bool wraps = false;
  (void)(a.*compute)(b, wraps);
  return wraps;
}

static IntOrPoison poisonIf(bool broken, APInt value) {
  return broken ? IntOrPoison() : IntOrPoison(std::move(value));
}

static bool isSignedDivision(IntOp op) { return op >= SDiv; }

llvm::StringRef divisionProblem(IntOp op, const IntOrPoison &dividend,
                                const IntOrPoison &divisor) {
  if (!divisor)
    return "divides by a value that is not defined";
  if (divisor->isZero())
    return "divides by zero";
  if (isSignedDivision(op) && divisor->isAllOnes() &&
      (!dividend || dividend->isMinSignedValue()))
    return "overflows";
  return "";
}

static IntOrPoison divide(IntOp op, Int a, Int b, bool exact) {
  APInt remainder = isSignedDivision(op) ? a.srem(b) : a.urem(b);
  if (op == URem || op == SRem)
    return remainder;
  auto rounding = op == UDivUp || op == SDivUp ? APInt::Rounding::UP
                  : op == SDivDown             ? APInt::Rounding::DOWN
                                               : APInt::Rounding::TOWARD_ZERO;
  return poisonIf(exact && !remainder.isZero(),
                  isSignedDivision(op)
                      ? llvm::APIntOps::RoundingSDiv(a, b, rounding)
                      : llvm::APIntOps::RoundingUDiv(a, b, rounding));
}

static bool holds(IntOp op, Int a, Int b) {
  // clang-format off
  switch (op) {
  case Eq: return a == b;
  case Ne: return a != b;
  case Ugt: return a.ugt(b);
  case Uge: return a.uge(b);
  case Ult: return a.ult(b);
  case Ule: return a.ule(b);
  case Sgt: return a.sgt(b);
  case Sge: return a.sge(b);
  case Slt: return a.slt(b);
  case Sle: return a.sle(b);
  case SAddOverflow: return overflows(&APInt::sadd_ov, a, b);
  case UAddOverflow: return overflows(&APInt::uadd_ov, a, b);
  case SSubOverflow: return overflows(&APInt::ssub_ov, a, b);
  case USubOverflow: return overflows(&APInt::usub_ov, a, b);
  case SMulOverflow: return overflows(&APInt::smul_ov, a, b);
  case UMulOverflow: return overflows(&APInt::umul_ov, a, b);
  default: llvm_unreachable("no predicate");
  }
  // clang-format on
}

IntOrPoison computeInt(IntOp op, Int a, Int b, PoisonFlags flags) {
  namespace ops = llvm::APIntOps;
  auto wraps = [&](Overflowing asSigned, Overflowing asUnsigned) {
    return (flags.noSignedWrap && overflows(asSigned, a, b)) ||
           (flags.noUnsignedWrap && overflows(asUnsigned, a, b));
  };
  auto tooFar = [&] { return b.uge(a.getBitWidth()); };
  auto losesBits = [&] {
    return tooFar() || (flags.exact && b.ugt(a.countr_zero()));
  };
  // clang-format off
  switch (op) {
  case Add: return poisonIf(wraps(&APInt::sadd_ov, &APInt::uadd_ov), a + b);
  case Sub: return poisonIf(wraps(&APInt::ssub_ov, &APInt::usub_ov), a - b);
  case Mul: return poisonIf(wraps(&APInt::smul_ov, &APInt::umul_ov), a * b);
  case Shl:
    return poisonIf(tooFar() || wraps(&APInt::sshl_ov, &APInt::ushl_ov), a << b);
  case LShr: return poisonIf(losesBits(), a.lshr(b));
  case AShr: return poisonIf(losesBits(), a.ashr(b));
  case And: return a & b;
  case Or: return poisonIf(flags.disjoint && a.intersects(b), a | b);
  case Xor: return a ^ b;
  case SMin: return ops::smin(a, b);
  case SMax: return ops::smax(a, b);
  case UMin: return ops::umin(a, b);
  case UMax: return ops::umax(a, b);
  case SMulHigh: return ops::mulhs(a, b);
  case UMulHigh: return ops::mulhu(a, b);
  case SAddSat: return a.sadd_sat(b);
  case UAddSat: return a.uadd_sat(b);
  case SSubSat: return a.ssub_sat(b);
  case USubSat: return a.usub_sat(b);
  case SShlSat: return poisonIf(tooFar(), a.sshl_sat(b));
  case UShlSat: return poisonIf(tooFar(), a.ushl_sat(b));
  default: break;
  }
  // clang-format on
  if (isDivision(op))
    return divide(op, a, b, flags.exact);
  return poisonIf(flags.sameSign && a.isNegative() != b.isNegative(),
                  APInt(1, holds(op, a, b)));
}

IntOrPoison computeInt(UnaryIntOp op, Int value, bool edgeIsPoison) {
  unsigned bits = value.getBitWidth();
  switch (op) {
  case UnaryIntOp::CountOnes:
    return APInt(bits, value.popcount());
  case UnaryIntOp::LeadingZeros:
    return poisonIf(edgeIsPoison && value.isZero(),
                    APInt(bits, value.countl_zero()));
  case UnaryIntOp::TrailingZeros:
    return poisonIf(edgeIsPoison && value.isZero(),
                    APInt(bits, value.countr_zero()));
  case UnaryIntOp::ReverseBits:
    return value.reverseBits();
  case UnaryIntOp::SwapBytes:
    return value.byteSwap();
  case UnaryIntOp::Abs:
    return poisonIf(edgeIsPoison && value.isMinSignedValue(), value.abs());
  }
  llvm_unreachable("unknown operation");
}

IntOrPoison truncateInt(Int value, unsigned bits, PoisonFlags flags) {
  return poisonIf((flags.noSignedWrap && !value.isSignedIntN(bits)) ||
                      (flags.noUnsignedWrap && !value.isIntN(bits)),
                  value.trunc(bits));
}

APInt funnelShift(bool left, Int high, Int low, Int by) {
  unsigned bits = high.getBitWidth(), amount = by.urem(bits);
  return high.concat(low).extractBits(bits, left ? bits - amount : amount);
}

} // namespace lanefuzz
