// Reads the integer operations of MLIR.

#include "exec/reference/Semantics.h"
#include "exec/reference/core/Integers.h"
#include "ir/ArgsAndResults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

using Result = IntOrPoison;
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

static PoisonFlags flagsOf(Operation *op) {
  PoisonFlags flags;
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    flags.noSignedWrap = wraps.hasNoSignedWrap();
    flags.noUnsignedWrap = wraps.hasNoUnsignedWrap();
  } else {
    flags.exact = op->hasAttr("isExact");
  }
  return flags;
}

template <IntOp Op>
static void flagged(Step &step) {
  mapBinary(step, [flags = flagsOf(step.op)](Int a, Int b) {
    return computeInt(Op, a, b, flags);
  });
}

template <IntOp Op>
static void binary(Step &step) {
  mapBinary(step, [](Int a, Int b) { return computeInt(Op, a, b); });
}

template <IntOp Op>
static void divide(Step &step) {
  unsigned bits = operandBits(step);
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    auto known = [&](Lane value) {
      return value.isDefined() ? Result(APInt(bits, value.bits)) : Result();
    };
    if (StringRef problem = divisionProblem(Op, known(a), known(b));
        !problem.empty())
      step.undefined = problem;
  }
  if (step.undefined.empty())
    flagged<Op>(step);
}

static void addExtended(Step &step) {
  binary<IntOp::Add>(step);
  mapBinary(
      step, [](Int a, Int b) { return computeInt(IntOp::UAddOverflow, a, b); },
      1);
}

template <IntOp HighHalf>
static void multiplyExtended(Step &step) {
  binary<IntOp::Mul>(step);
  mapBinary(step, [](Int a, Int b) { return computeInt(HighHalf, a, b); }, 1);
}

static void compare(Step &step) {
  // In the order of `arith::CmpIPredicate`.
  using enum IntOp;
  static constexpr IntOp comparisons[] = {Eq,  Ne,  Slt, Sle, Sgt,
                                          Sge, Ult, Ule, Ugt, Uge};
  IntOp op = comparisons[unsigned(cast<arith::CmpIOp>(step.op).getPredicate())];
  mapBinary(step, [&](Int a, Int b) { return computeInt(op, a, b); });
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
  mapConversion(step, [flags = flagsOf(step.op)](Int value, unsigned bits) {
    return truncateInt(value, bits, flags);
  });
}

template <UnaryIntOp Op>
static void unary(Step &step) {
  mapConversion(step,
                [](Int value, unsigned) { return computeInt(Op, value); });
}

template <bool Left>
static void shiftPair(Step &step) {
  unsigned bits = operandBits(step);
  for (unsigned lane : step.active) {
    Lane high = step.in[0][lane], low = step.in[1][lane], by = step.in[2][lane];
    step.out[0][lane] =
        toLane(funnelShift(Left, APInt(bits, high.bits), APInt(bits, low.bits),
                           APInt(bits, by.bits)),
               std::max({high.state, low.state, by.state}));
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
      {"intr.sadd.sat", binary<IntOp::SAddSat>},
      {"intr.uadd.sat", binary<IntOp::UAddSat>},
      {"intr.ssub.sat", binary<IntOp::SSubSat>},
      {"intr.usub.sat", binary<IntOp::USubSat>},
      {"intr.ctpop", unary<UnaryIntOp::CountOnes>},
      {"intr.ctlz", unary<UnaryIntOp::LeadingZeros>},
      {"intr.cttz", unary<UnaryIntOp::TrailingZeros>},
      {"intr.bitreverse", unary<UnaryIntOp::ReverseBits>},
      {"intr.fshl", shiftPair<true>},
      {"intr.fshr", shiftPair<false>},
  };
  for (auto [name, evaluator] : table)
    evaluators[("llvm." + name).str()] = evaluator;
}

void addArithEvaluators(EvaluatorTable &evaluators) {
  using enum IntOp;
  const std::pair<StringRef, Evaluator> table[] = {
      {"constant", constant},
      {"addi", flagged<Add>},
      {"subi", flagged<Sub>},
      {"muli", flagged<Mul>},
      {"shli", flagged<Shl>},
      {"shrui", flagged<LShr>},
      {"shrsi", flagged<AShr>},
      {"andi", binary<And>},
      {"ori", binary<Or>},
      {"xori", binary<Xor>},
      {"minsi", binary<SMin>},
      {"minui", binary<UMin>},
      {"maxsi", binary<SMax>},
      {"maxui", binary<UMax>},
      {"divui", divide<UDiv>},
      {"ceildivui", divide<UDivUp>},
      {"remui", divide<URem>},
      {"divsi", divide<SDiv>},
      {"ceildivsi", divide<SDivUp>},
      {"floordivsi", divide<SDivDown>},
      {"remsi", divide<SRem>},
      {"addui_extended", addExtended},
      {"mului_extended", multiplyExtended<UMulHigh>},
      {"mulsi_extended", multiplyExtended<SMulHigh>},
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
