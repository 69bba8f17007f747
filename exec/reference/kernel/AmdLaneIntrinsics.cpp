// Reads AMD's cross-lane intrinsics, and those of structured control flow.

#include "exec/reference/core/AmdLanes.h"
#include "exec/reference/core/FloatLanes.h"
#include "exec/reference/kernel/Wave.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static CoreLanes lanesOf(const Step &step, unsigned operand) {
  return {step.in[operand][0], step.active};
}

/// For an intrinsic whose result depends on which lanes run it together.
template <Evaluator Evaluate>
static void convergent(Step &step) {
  Evaluate(step);
  if (!step.wave->isConvergenceAgreed())
    weakenResult(step, {Cause::None, Rule::MaximalReconvergence});
}

namespace {

struct Move {
  unsigned value;
  std::optional<unsigned> old;
  /// What disputes a route that is disputed.
  Rule rule = Rule::None;
  /// The operand with which each lane picks its source.
  std::optional<unsigned> selector;
};

} // namespace

static void moveLanes(Step &step, Move move, Routing routing) {
  for (unsigned lane : step.active) {
    Route route = routing(lane);
    Uncertainty uncertainty = move.selector
                                  ? step.in[*move.selector][0][lane].uncertainty
                                  : Uncertainty();
    for (unsigned part = 0; part < step.out.parts(); ++part) {
      unsigned width = step.out.width(part);
      step.out[part][lane] =
          follow(route, &step.in[move.value][part],
                 move.old ? &step.in[*move.old][part] : nullptr, width,
                 move.rule)
              .weakened(uncertainty, width);
    }
  }
}

/// `mov.dpp` lacks the first operand of `update.dpp`.
static void dpp(Step &step) {
  unsigned value = step.in.size() - 5;
  const Target &target = step.execution.target;
  if (!hasDppControl(target, int64_t(step.immediate(value + 1))))
    return step.unsupported("has a dpp_ctrl that the target lacks");
  Dpp move =
      Dpp::ofControl(int(step.immediate(value + 1)), step.immediate(value + 2),
                     step.immediate(value + 3), step.immediate(value + 4));
  bool isBroadcast = move.pattern == Dpp::Pattern::RowBcast15 ||
                     move.pattern == Dpp::Pattern::RowBcast31;
  // This is how clang spells `mov_dpp`, whose result libraries take as noundef.
  // The lanes that keep it hold some value, and not poison.
  std::vector<Row> anyOld;
  if (value && isa<UndefValue>(step.op.getOperand(0))) {
    for (unsigned part = 0; part < step.out.parts(); ++part)
      anyOld.emplace_back().fill(
          Scalar::anything(step.out.width(part), Cause::Choice));
    step.in[0].rows = anyOld.data();
  }
  moveLanes(step,
            {value, value ? std::optional(0u) : std::nullopt,
             isBroadcast && step.active.size() == target.waveSize
                 ? Rule::RowBroadcastLowRows
                 : Rule::DppInactiveSource},
            [&](unsigned lane) {
              return routeDpp(move, target, step.active, int(lane));
            });
}

static void dpp8(Step &step) {
  moveLanes(step, {0}, [&](unsigned lane) {
    return routeDpp8(int64_t(step.immediate(1)), step.active, lane);
  });
}

static InactiveSource flagsOf(const Step &step) {
  return {step.immediate(step.in.size() - 2) != 0,
          step.immediate(step.in.size() - 1) != 0};
}

template <bool Across>
static void permlane(Step &step) {
  CoreLanes low = lanesOf(step, 2), high = lanesOf(step, 3);
  bool perLane = step.name.ends_with(".var");
  auto lowWord = uniformValue(low, step.active),
       highWord = uniformValue(high, step.active);
  moveLanes(step, {1, 0, Rule::None, 2}, [&](unsigned lane) {
    Lane place =
        perLane ? low.lanes[lane] : permlaneSelector(lowWord, highWord, lane);
    return routePermlane(Across, place, flagsOf(step), step.active, lane);
  });
  weakenResult(step, high.uncertainty);
}

static void permlane64(Step &step) {
  moveLanes(step, {0},
            [&](unsigned lane) { return routePermlane64(step.active, lane); });
}

template <unsigned RowLength>
static void swapRows(Step &step) {
  for (unsigned result : {0, 1})
    for (unsigned lane : step.active)
      step.out[result][lane] =
          follow(routeSwap(RowLength, result, flagsOf(step),
                           step.execution.target, step.active, lane),
                 &step.in[1 - result][0], &step.in[result][0], 32,
                 Rule::PermlaneSwapExec);
}

static void swizzle(Step &step) {
  moveLanes(step, {0}, [&](unsigned lane) {
    return routeSwizzle(uint16_t(step.immediate(1)), step.active, lane);
  });
}

static void permlaneShuffle(Step &step) {
  CoreLanes distances = lanesOf(step, 1), widths = lanesOf(step, 2);
  auto distance = uniformValue(distances, step.active),
       width = uniformValue(widths, step.active);
  moveLanes(step, {0, std::nullopt, Rule::None, 1}, [&](unsigned lane) {
    return routePermlaneShuffle(step.name.rsplit('.').second, distance, width,
                                step.active, lane);
  });
  weakenResult(step, widths.uncertainty);
}

template <bool FetchesInactive>
static void backwardPermute(Step &step) {
  CoreLanes addresses = lanesOf(step, 0);
  moveLanes(step, {1, std::nullopt, Rule::PermuteInactiveSource, 0},
            [&](unsigned lane) {
              Route route = routeBackwardPermute(
                  addresses, step.execution.target, step.active, lane);
              return FetchesInactive && route.from == Route::From::Zero
                         ? Route()
                         : route;
            });
}

static void forwardPermute(Step &step) {
  CoreLanes addresses = lanesOf(step, 0);
  auto routes =
      routeForwardPermute(addresses, step.execution.target, step.active);
  moveLanes(step, {1}, [&](unsigned lane) { return routes[lane]; });
  weakenResult(step, addresses.uncertainty);
}

static void readFirstLane(Step &step) {
  moveLanes(step, {0}, [&](unsigned) { return routeFirstLane(step.active); });
}

static void readLane(Step &step) {
  CoreLanes indices = lanesOf(step, 1);
  Route route = routeReadLane(step.active, indices);
  moveLanes(step, {0}, [&](unsigned) { return route; });
  weakenResult(step, indices.uncertainty);
}

static void writeLane(Step &step) {
  CoreLanes indices = lanesOf(step, 1);
  for (unsigned part = 0; part < step.out.parts(); ++part) {
    std::optional<unsigned> chosen =
        writtenLane(CoreLanes(step.in[0][part], step.active), indices,
                    step.execution.target, step.active);
    if (!chosen)
      return step.undefined(
          "needs a uniform value and a uniform lane of the wave");
    for (unsigned lane : step.active)
      step.out[part][lane] = step.in[lane == chosen ? 0 : 2][part][lane];
  }
  weakenResult(step, indices.uncertainty);
}

static void waveShuffle(Step &step) {
  moveLanes(step, {0, std::nullopt, Rule::None, 1}, [&](unsigned lane) {
    return routeWaveShuffle(Lane::defined(step.in[1][0][lane].bits),
                            step.execution.target, step.active);
  });
}

static void ballotOfRow(Step &step, const Row &row) {
  CoreLanes predicates(row, step.active);
  unsigned width = step.out.width();
  if (step.out.parts() > 1)
    return step.unsupported("has a result of more than 64 bits");
  step.fill(fromCore(ballotOf(predicates, step.active, width), width,
                     predicates.uncertainty));
}

static void ballot(Step &step) { ballotOfRow(step, step.in[0][0]); }

/// `amdgcn.icmp` and `amdgcn.fcmp` are ballots of a comparison.
static void compareLanes(Step &step) {
  auto predicate = CmpInst::Predicate(step.immediate(2));
  bool isFloat = step.name.ends_with("fcmp");
  if (!(isFloat ? CmpInst::isFPPredicate(predicate)
                : CmpInst::isIntPredicate(predicate)))
    return step.fill(Scalar::poison(step.out.width()));
  Row results;
  for (unsigned lane : step.active) {
    if (isFloat) {
      const Format &format = step.formatOf(0);
      results[lane] = compareFloats(
          predicate,
          {{step.in[0][0][lane], format}, {step.in[1][0][lane], format}},
          toleranceOf(step, format));
      continue;
    }
    Integer result =
        computeInteger(comparisonOf(predicate), step.in[0].integerAt(0, lane),
                       step.in[1].integerAt(0, lane));
    results[lane] = Scalar::exact(result.bits.getZExtValue())
                        .weakened(result.uncertainty, 1);
  }
  ballotOfRow(step, results);
}

static void inverseBallot(Step &step) {
  CoreLanes masks = lanesOf(step, 0);
  std::optional<uint64_t> mask = uniformValue(masks, step.active);
  for (unsigned lane : step.active)
    step.out[0][lane] =
        fromCore(inverseBallotOf(mask, lane), 1, masks.uncertainty);
}

template <unsigned First>
static void countLower(Step &step) {
  for (unsigned lane : step.active) {
    const Scalar &mask = step.in[0][0][lane], &base = step.in[1][0][lane];
    step.out[0][lane] =
        fromCore(countLowerLanes(First, Lane::defined(mask.bits),
                                 Lane::defined(base.bits), lane),
                 32, mask.uncertainty)
            .weakened(base.uncertainty, 32);
  }
}

static void reduceWave(Step &step) {
  StringRef kind = step.name.rsplit('.').second;
  bool isFloat = kind.starts_with("f");
  if (step.op.getType()->isIntegerTy() == isFloat || step.out.parts() > 1)
    return step.unsupported("has a type that is not supported");
  CoreLanes values = lanesOf(step, 0);
  unsigned width = step.out.width();
  Lane total =
      isFloat ? reduceFloats(kind, step.resultFormat(), values, step.active)
              : reduceLanes(kind, width, values, step.active);
  step.fill(isFloat ? fromFloatReduction(total, width, values.uncertainty)
                    : fromCore(total, width, values.uncertainty));
}

static void quadVote(Step &step) {
  CoreLanes predicates = lanesOf(step, 0);
  for (unsigned lane : step.active)
    step.out[0][lane] = fromCore(quadVoteOf(predicates, step.active, lane), 1,
                                 predicates.uncertainty);
}

static void wholeQuads(Step &step) {
  CoreLanes masks = lanesOf(step, 0);
  step.fill(fromCore(wholeQuadsOf(uniformValue(masks, step.active)),
                     step.out.width(), masks.uncertainty));
}

static void setInactive(Step &step) {
  bool isConstant = isa<Constant>(step.op.getOperand(1));
  for (unsigned part = 0; part < step.out.parts(); ++part)
    step.out[part].fill(step.in[1][part][step.active.lowest()].weakened(
        {isConstant ? Cause::None : Cause::Choice}, step.out.width(part)));
  passOn(step);
}

// The intrinsics of structured control flow pass masks of lanes. A lane's
// branch depends on its own bit alone, so that is all that the lane keeps of
// one.

/// `if` takes a condition, and `else` the mask of the lanes that `if` left out.
/// Each gives whether the lane enters, and the mask of those that do not.
static void enterRegion(Step &step) {
  for (unsigned lane : step.active) {
    const Scalar &given = step.in[0][0][lane];
    bool enters = given.bits != 0;
    step.out[0][lane] = Scalar::exact(enters).weakened(given.uncertainty, 1);
    step.out[1][lane] = Scalar::exact(uint64_t(!enters) << lane)
                            .weakened(given.uncertainty, step.out.width(1));
  }
}

static void addToBreak(Step &step) {
  mapElements(step, [&](unsigned, unsigned lane) {
    const Scalar &breaks = step.in[0][0][lane], &broken = step.in[1][0][lane];
    return Scalar::exact(breaks.bits << lane | broken.bits)
        .weakened(breaks.uncertainty, step.out.width());
  });
}

static void leaveLoop(Step &step) {
  mapElements(step, [&](unsigned, unsigned lane) {
    const Scalar &broken = step.in[0][0][lane];
    return Scalar::exact(broken.bits >> lane & 1)
        .weakened(broken.uncertainty, 1);
  });
}

void addAmdLaneIntrinsics(IntrinsicTable &table) {
  addIntrinsics(table, "amdgcn.",
                {
                    {"update.dpp", convergent<dpp>},
                    {"mov.dpp", convergent<dpp>},
                    {"mov.dpp8", convergent<dpp8>},
                    {"permlane16", convergent<permlane<false>>},
                    {"permlane16.var", convergent<permlane<false>>},
                    {"permlanex16", convergent<permlane<true>>},
                    {"permlanex16.var", convergent<permlane<true>>},
                    {"permlane64", convergent<permlane64>},
                    {"permlane16.swap", convergent<swapRows<16>>},
                    {"permlane32.swap", convergent<swapRows<32>>},
                    {"ds.swizzle", convergent<swizzle>},
                    {"ds.bpermute", convergent<backwardPermute<false>>},
                    {"ds.bpermute.fi.b32", convergent<backwardPermute<true>>},
                    {"wqm.vote", convergent<quadVote>},
                    {"s.wqm", wholeQuads},
                    {"ds.permute", convergent<forwardPermute>},
                    {"readfirstlane", convergent<readFirstLane>},
                    {"readlane", convergent<readLane>},
                    {"writelane", writeLane},
                    {"wave.shuffle", convergent<waveShuffle>},
                    {"ballot", convergent<ballot>},
                    {"icmp", convergent<compareLanes>},
                    {"fcmp", convergent<compareLanes>},
                    {"inverse.ballot", inverseBallot},
                    {"mbcnt.lo", countLower<0>},
                    {"mbcnt.hi", countLower<32>},
                    {"set.inactive", convergent<setInactive>},
                    {"strict.wwm", passOn},
                    {"wwm", passOn},
                    {"if", enterRegion},
                    {"else", enterRegion},
                    {"if.break", addToBreak},
                    {"loop", leaveLoop},
                    {"end.cf", doNothing},
                });
  for (StringRef kind : {"add", "sub", "and", "or", "xor", "min", "max", "umin",
                         "umax", "fadd", "fsub", "fmin", "fmax"})
    table[("amdgcn.wave.reduce." + kind).str()] = convergent<reduceWave>;
  for (StringRef kind : {"bcast", "up", "down", "xor"})
    table[("amdgcn.permlane." + kind).str()] = convergent<permlaneShuffle>;
}

} // namespace lanefuzz::kernelref
