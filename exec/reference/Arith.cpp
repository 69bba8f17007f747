// The semantics of the integer operations.

#include "exec/reference/Semantics.h"
#include "ir/ArgsAndResults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

/// Nothing stands for poison.
using Result = std::optional<APInt>;
using Int = const APInt &;

static unsigned operandBits(const Step &step) {
  return elementBits(step.op->getOperand(0).getType());
}

static Lane toLane(const Result &result, State state) {
  return result ? Lane{result->getZExtValue(), state} : Lane();
}

static void mapBinary(Step &step, auto compute, unsigned result = 0) {
  unsigned bits = operandBits(step);
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    State state = std::max(a.state, b.state);
    step.out[result][lane] =
        state == State::Unspecified
            ? Lane()
            : toLane(compute(APInt(bits, a.bits), APInt(bits, b.bits)), state);
  }
}

template <auto Compute>
static void binary(Step &step) {
  mapBinary(step, Compute);
}

static void constant(Step &step) {
  Attribute value = step.op->getAttr("value");
  if (auto elements = dyn_cast<ElementsAttr>(value)) {
    auto all = elements.tryGetValues<Attribute>();
    value = all ? (*all)[step.element] : nullptr;
  }
  APInt bits;
  // The attribute of an `llvm.mlir.constant` may have another width.
  if (auto integer = dyn_cast_or_null<IntegerAttr>(value))
    bits = integer.getValue().sextOrTrunc(64);
  else if (auto real = dyn_cast_or_null<FloatAttr>(value))
    bits = real.getValue().bitcastToAPInt();
  else
    step.undefined = "has a value that cannot be read";
  // Whole-wave mode reads it in inactive lanes too.
  std::fill_n(step.out[0], step.target.waveSize,
              Lane::defined(
                  bits.zextOrTrunc(elementBits(step.op->getResult(0).getType()))
                      .getZExtValue()));
}

namespace {

/// The wrapping that an operation's flags turn into poison.
struct NoWrap {
  explicit NoWrap(Operation *op) {
    auto flags = cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    asSigned = flags.hasNoSignedWrap();
    asUnsigned = flags.hasNoUnsignedWrap();
  }

  Result check(Int value, bool wrapsSigned, bool wrapsUnsigned) const {
    if ((asSigned && wrapsSigned) || (asUnsigned && wrapsUnsigned))
      return std::nullopt;
    return value;
  }

  bool asSigned, asUnsigned;
};

} // namespace

using Overflowing = APInt (APInt::*)(Int, bool &) const;

template <Overflowing Signed, Overflowing Unsigned, bool IsShift = false>
static void wrapping(Step &step) {
  mapBinary(step, [noWrap = NoWrap(step.op)](Int a, Int b) -> Result {
    if (IsShift && b.uge(a.getBitWidth()))
      return std::nullopt;
    bool wrapsSigned = false, wrapsUnsigned = false;
    APInt value = (a.*Signed)(b, wrapsSigned);
    if (noWrap.asUnsigned)
      (void)(a.*Unsigned)(b, wrapsUnsigned);
    return noWrap.check(value, wrapsSigned, wrapsUnsigned);
  });
}

static bool isExact(const Step &step) { return step.op->hasAttr("isExact"); }

template <bool Signed>
static void shiftRight(Step &step) {
  mapBinary(step, [exact = isExact(step)](Int a, Int b) -> Result {
    if (b.uge(a.getBitWidth()) || (exact && b.ugt(a.countr_zero())))
      return std::nullopt;
    return Signed ? a.ashr(b) : a.lshr(b);
  });
}

enum Division { TowardZero, Up, Down, Remainder };

template <bool Signed, Division Kind>
static void divide(Step &step) {
  unsigned bits = operandBits(step);
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    if (!b.isDefined())
      step.undefined = "divides by a value that is not defined";
    else if (b.bits == 0)
      step.undefined = "divides by zero";
    else if (Signed && APInt(bits, b.bits).isAllOnes() &&
             (!a.isDefined() || APInt(bits, a.bits).isMinSignedValue()))
      step.undefined = "overflows";
  }
  if (!step.undefined.empty())
    return;

  mapBinary(step, [exact = isExact(step)](Int a, Int b) -> Result {
    APInt remainder = Signed ? a.srem(b) : a.urem(b);
    if (Kind == Remainder)
      return remainder;
    if (exact && !remainder.isZero())
      return std::nullopt;
    auto rounding = Kind == Up     ? APInt::Rounding::UP
                    : Kind == Down ? APInt::Rounding::DOWN
                                   : APInt::Rounding::TOWARD_ZERO;
    return Signed ? llvm::APIntOps::RoundingSDiv(a, b, rounding)
                  : llvm::APIntOps::RoundingUDiv(a, b, rounding);
  });
}

static void addExtended(Step &step) {
  mapBinary(step, std::plus());
  mapBinary(step, [](Int a, Int b) { return APInt(1, (a + b).ult(a)); }, 1);
}

template <auto HighHalf>
static void multiplyExtended(Step &step) {
  mapBinary(step, std::multiplies());
  mapBinary(step, HighHalf, 1);
}

static bool holds(arith::CmpIPredicate predicate, Int a, Int b) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case eq:
    return a == b;
  case ne:
    return a != b;
  case slt:
    return a.slt(b);
  case sle:
    return a.sle(b);
  case sgt:
    return a.sgt(b);
  case sge:
    return a.sge(b);
  case ult:
    return a.ult(b);
  case ule:
    return a.ule(b);
  case ugt:
    return a.ugt(b);
  case uge:
    return a.uge(b);
  }
  llvm_unreachable("unknown predicate");
}

static void compare(Step &step) {
  arith::CmpIPredicate predicate = cast<arith::CmpIOp>(step.op).getPredicate();
  mapBinary(step,
            [&](Int a, Int b) { return APInt(1, holds(predicate, a, b)); });
}

/// Poison in the operand that is not chosen does no harm.
static void select(Step &step) {
  for (unsigned lane : step.active) {
    Lane condition = step.in[0][lane];
    step.out[0][lane] =
        step.in[condition.bits ? 1 : 2][lane].weakenedTo(condition.state);
  }
}

static void mapConversion(Step &step, auto convert) {
  unsigned from = operandBits(step);
  unsigned to = elementBits(step.op->getResult(0).getType());
  for (unsigned lane : step.active) {
    Lane value = step.in[0][lane];
    step.out[0][lane] =
        toLane(convert(APInt(from, value.bits), to), value.state);
  }
}

template <bool Signed>
static void resize(Step &step) {
  mapConversion(step, [](Int value, unsigned bits) {
    return Signed ? value.sextOrTrunc(bits) : value.zextOrTrunc(bits);
  });
}

static void truncate(Step &step) {
  mapConversion(step, [noWrap = NoWrap(step.op)](Int value, unsigned bits) {
    return noWrap.check(value.trunc(bits), !value.isSignedIntN(bits),
                        !value.isIntN(bits));
  });
}

template <APInt (APInt::*Compute)(Int) const>
static void saturating(Step &step) {
  mapBinary(step, [](Int a, Int b) { return (a.*Compute)(b); });
}

template <unsigned (APInt::*Count)() const>
static void countBits(Step &step) {
  mapConversion(step, [](Int value, unsigned bits) {
    return APInt(bits, (value.*Count)());
  });
}

static void reverseBits(Step &step) {
  mapConversion(step, [](Int value, unsigned) { return value.reverseBits(); });
}

/// Shifts the first two operands as one number, and keeps the half that it
/// shifts towards.
template <bool Left>
static void funnelShift(Step &step) {
  unsigned bits = operandBits(step);
  for (unsigned lane : step.active) {
    Lane high = step.in[0][lane], low = step.in[1][lane], by = step.in[2][lane];
    APInt both = APInt(bits, high.bits).concat(APInt(bits, low.bits));
    unsigned amount = by.bits % bits;
    step.out[0][lane] = {
        both.extractBitsAsZExtValue(bits, Left ? bits - amount : amount),
        std::max({high.state, low.state, by.state})};
  }
}

/// Between a scalar and a vector, whose first element is the lowest.
static void repack(Step &step) {
  unsigned from = operandBits(step),
           to = elementBits(step.op->getResult(0).getType());
  for (unsigned lane : step.active) {
    Lane whole = Lane::defined(0);
    for (unsigned index :
         llvm::seq(elementCount(step.op->getOperand(0).getType()))) {
      Lane part = step.elementOf(0, index)[lane];
      whole = {whole.bits | part.bits << index * from,
               std::max(whole.state, part.state)};
    }
    whole.bits =
        whole.bits >> step.element * to & llvm::maskTrailingOnes<uint64_t>(to);
    step.out[0][lane] = whole;
  }
}

static void addLlvmEvaluators(EvaluatorTable &evaluators) {
  const std::pair<StringRef, Evaluator> table[] = {
      {"mlir.constant", constant},
      {"bitcast", repack},
      {"intr.sadd.sat", saturating<&APInt::sadd_sat>},
      {"intr.uadd.sat", saturating<&APInt::uadd_sat>},
      {"intr.ssub.sat", saturating<&APInt::ssub_sat>},
      {"intr.usub.sat", saturating<&APInt::usub_sat>},
      {"intr.ctpop", countBits<&APInt::popcount>},
      {"intr.ctlz", countBits<&APInt::countl_zero>},
      {"intr.cttz", countBits<&APInt::countr_zero>},
      {"intr.bitreverse", reverseBits},
      {"intr.fshl", funnelShift<true>},
      {"intr.fshr", funnelShift<false>},
  };
  for (auto [name, evaluator] : table)
    evaluators[("llvm." + name).str()] = evaluator;
}

void addArithEvaluators(EvaluatorTable &evaluators) {
  namespace ops = llvm::APIntOps;
  const std::pair<StringRef, Evaluator> table[] = {
      {"constant", constant},
      {"addi", wrapping<&APInt::sadd_ov, &APInt::uadd_ov>},
      {"subi", wrapping<&APInt::ssub_ov, &APInt::usub_ov>},
      {"muli", wrapping<&APInt::smul_ov, &APInt::umul_ov>},
      {"shli", wrapping<&APInt::sshl_ov, &APInt::ushl_ov, true>},
      {"shrui", shiftRight<false>},
      {"shrsi", shiftRight<true>},
      {"andi", binary<std::bit_and{}>},
      {"ori", binary<std::bit_or{}>},
      {"xori", binary<std::bit_xor{}>},
      {"minsi", binary<ops::smin>},
      {"minui", binary<ops::umin>},
      {"maxsi", binary<ops::smax>},
      {"maxui", binary<ops::umax>},
      {"divui", divide<false, TowardZero>},
      {"ceildivui", divide<false, Up>},
      {"remui", divide<false, Remainder>},
      {"divsi", divide<true, TowardZero>},
      {"ceildivsi", divide<true, Up>},
      {"floordivsi", divide<true, Down>},
      {"remsi", divide<true, Remainder>},
      {"addui_extended", addExtended},
      {"mului_extended", multiplyExtended<ops::mulhu>},
      {"mulsi_extended", multiplyExtended<ops::mulhs>},
      {"cmpi", compare},
      {"select", select},
      {"extui", resize<false>},
      {"extsi", resize<true>},
      {"trunci", truncate},
      {"bitcast", resize<false>},
      {"index_cast", resize<true>},
      {"index_castui", resize<false>},
  };
  addLlvmEvaluators(evaluators);
  evaluators["spirv.Constant"] = constant;
  for (auto [name, evaluator] : table)
    evaluators[("arith." + name).str()] = evaluator;
}

} // namespace lanefuzz
