// Reads LLVM's own intrinsics on integers, its hints and its convergence
// tokens.

#include "exec/reference/kernel/Wave.h"

using namespace llvm;

namespace lanefuzz::kernelref {

template <IntOp Op>
static void binary(Step &step) {
  mapIntegers(step, 2,
              [](ArrayRef<APInt> x) { return computeInt(Op, x[0], x[1]); });
}

template <UnaryIntOp Op>
static void unary(Step &step) {
  bool edgeIsPoison = step.in.size() > 1 && step.immediate(1);
  mapIntegers(step, 1, [&](ArrayRef<APInt> x) {
    return computeInt(Op, x[0], edgeIsPoison);
  });
}

template <bool Left>
static void shiftPair(Step &step) {
  mapIntegers(step, 3, [](ArrayRef<APInt> x) {
    return funnelShift(Left, x[0], x[1], x[2]);
  });
}

template <IntOp Greater>
static void threeWay(Step &step) {
  unsigned width = step.out.layout->elementWidth;
  mapIntegers(step, 2, [&](ArrayRef<APInt> x) {
    return computeInt(Greater, x[0], x[1])->zext(width) -
           computeInt(Greater, x[1], x[0])->zext(width);
  });
}

template <IntOp Op, IntOp Overflow>
static void withOverflow(Step &step) {
  Values whole = step.out;
  step.out = {whole.rows, step.in[0].layout};
  binary<Op>(step);
  step.out = {
      whole.rows + step.in[0].parts(),
      &step.execution.layouts.of(step.op.getType()->getStructElementType(1))};
  binary<Overflow>(step);
  step.out = whole;
}

template <IntOp Op>
static void reduceVector(Step &step) {
  for (unsigned lane : step.active) {
    Integer total = step.in[0].integerAt(0, lane);
    for (unsigned element = 1; element < step.in[0].elements(); ++element)
      total = computeInteger(Op, total, step.in[0].integerAt(element, lane));
    step.out.setInteger(0, lane, total);
  }
}

static void extractVector(Step &step) {
  unsigned first = step.immediate(1) * step.out.layout->partsPerElement;
  for (unsigned part = 0; part < step.out.parts(); ++part)
    for (unsigned lane : step.active)
      step.out[part][lane] = step.in[0][first + part][lane];
}

static void insertVector(Step &step) {
  passOn(step);
  unsigned first = step.immediate(2) * step.out.layout->partsPerElement;
  for (unsigned part = 0; part < step.in[1].parts(); ++part)
    for (unsigned lane : step.active)
      step.out[first + part][lane] = step.in[1][part][lane];
}

static void maskPointer(Step &step) {
  if (step.out.layout->partsPerElement > 1)
    return step.unsupported("has a pointer of more than 64 bits");
  unsigned width = step.out.width();
  mapElements(step, [&](unsigned element, unsigned lane) {
    const Scalar &pointer = step.in[0].at(element, lane),
                 &mask = step.in[1].at(element, lane);
    Scalar offset = Scalar::exact(-(pointer.bits & ~mask.bits))
                        .weakened(mask.uncertainty, width);
    if (pointer.unknown & ~mask.bits)
      offset = offset.weakened({Cause::Choice}, width);
    return offsetPointer(pointer, offset, width);
  });
}

static void assume(Step &step) {
  for (unsigned lane : step.active)
    if (const Scalar &holds = step.in[0][0][lane];
        !holds.bits || holds.isPoisonOrUndef())
      return step.undefinedIn(lane, "assumes a false condition");
}

/// The lanes that make a token together hold one instance of it.
static void makeToken(Step &step) {
  Rule rule = step.wave->isConvergenceAgreed() ? Rule::None
                                               : Rule::MaximalReconvergence;
  step.fill({++step.execution.lastToken, 0, 0, {Cause::None, rule}});
}

void addGenericIntrinsics(IntrinsicTable &table) {
  using enum IntOp;
  using enum UnaryIntOp;
  addIntrinsics(
      table, "",
      {
          {"smin", binary<SMin>},
          {"smax", binary<SMax>},
          {"umin", binary<UMin>},
          {"umax", binary<UMax>},
          {"sadd.sat", binary<SAddSat>},
          {"uadd.sat", binary<UAddSat>},
          {"ssub.sat", binary<SSubSat>},
          {"usub.sat", binary<USubSat>},
          {"sshl.sat", binary<SShlSat>},
          {"ushl.sat", binary<UShlSat>},
          {"scmp", threeWay<Sgt>},
          {"ucmp", threeWay<Ugt>},
          {"ctpop", unary<CountOnes>},
          {"ctlz", unary<LeadingZeros>},
          {"cttz", unary<TrailingZeros>},
          {"bitreverse", unary<ReverseBits>},
          {"bswap", unary<SwapBytes>},
          {"abs", unary<Abs>},
          {"fshl", shiftPair<true>},
          {"fshr", shiftPair<false>},
          {"sadd.with.overflow", withOverflow<Add, SAddOverflow>},
          {"uadd.with.overflow", withOverflow<Add, UAddOverflow>},
          {"ssub.with.overflow", withOverflow<Sub, SSubOverflow>},
          {"usub.with.overflow", withOverflow<Sub, USubOverflow>},
          {"smul.with.overflow", withOverflow<Mul, SMulOverflow>},
          {"umul.with.overflow", withOverflow<Mul, UMulOverflow>},
          {"vector.reduce.add", reduceVector<Add>},
          {"vector.reduce.mul", reduceVector<Mul>},
          {"vector.reduce.and", reduceVector<And>},
          {"vector.reduce.or", reduceVector<Or>},
          {"vector.reduce.xor", reduceVector<Xor>},
          {"vector.reduce.smin", reduceVector<SMin>},
          {"vector.reduce.smax", reduceVector<SMax>},
          {"vector.reduce.umin", reduceVector<UMin>},
          {"vector.reduce.umax", reduceVector<UMax>},
          {"vector.extract", extractVector},
          {"vector.insert", insertVector},
          {"ptrmask", maskPointer},
          {"assume", assume},
          {"trap",
           [](Step &step) { step.undefinedIn(step.active.lowest(), "traps"); }},
          {"experimental.convergence.*", makeToken},
      });
  for (StringRef name :
       {"expect", "expect.with.probability", "ssa.copy", "arithmetic.fence",
        "launder.invariant.group", "strip.invariant.group", "ptr.annotation",
        "annotation"})
    table[name] = passOn;
  for (StringRef name :
       {"dbg.*", "donothing", "sideeffect", "prefetch", "fake.use",
        "experimental.noalias.scope.decl", "invariant.end", "var.annotation",
        "pseudoprobe", "stackrestore"})
    table[name] = doNothing;
  for (StringRef name : {"readcyclecounter", "readsteadycounter", "is.constant",
                         "invariant.start", "stacksave"})
    table[name] = giveAnything;
}

} // namespace lanefuzz::kernelref
