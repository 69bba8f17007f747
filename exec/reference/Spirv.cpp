// The semantics of the `spirv` operations, under maximal reconvergence.

#include "exec/reference/Semantics.h"
#include "ir/ArgsAndResults.h"

using namespace mlir;

namespace lanefuzz {

static void ballotWords(Step &step) {
  fill(step.out[0], step.active,
       {whereSet(step.in[0], step.active).bitsFrom(32 * step.element, 32),
        weakestState(step.in[0], step.active)});
}

/// Gives `compute` each lane's ballot operand, as the set of lanes that it
/// names. Bits beyond the subgroup do not count.
static void mapBallot(Step &step, auto compute) {
  LaneSet all = LaneSet::first(step.target.waveSize);
  for (unsigned lane : step.active) {
    State state = State::Defined;
    LaneSet named = all.where([&](unsigned bit) {
      Lane word = step.elementOf(0, bit / 32)[lane];
      state = std::max(state, word.state);
      return word.bits >> bit % 32 & 1;
    });
    // The specification leaves open whether bits beyond the last lane of a
    // partial subgroup count.
    if (!named.empty() && !step.present.contains(named.highest()))
      state = std::max(state, State::Disputed);
    step.out[0][lane] = compute(named, lane).weakenedTo(state);
  }
}

static void countBits(Step &step) {
  StringRef kind = step.row.variant;
  mapBallot(step, [&](const LaneSet &named, unsigned lane) {
    unsigned end = kind == "Reduce"          ? LaneSet::capacity
                   : kind == "InclusiveScan" ? lane + 1
                                             : lane;
    return Lane::defined(llvm::lower_bound(named, end) - named.begin());
  });
}

/// The operations, by the ends of their names, as `reduceLanes` knows them.
static const llvm::StringMap<StringRef> &arithmeticKinds() {
  static const llvm::StringMap<StringRef> kinds = {
      {"IAdd", "add"},       {"IMul", "mul"},     {"SMin", "min"},
      {"SMax", "max"},       {"UMin", "umin"},    {"UMax", "umax"},
      {"BitwiseAnd", "and"}, {"BitwiseOr", "or"}, {"BitwiseXor", "xor"}};
  return kinds;
}

static void scanLanes(Step &step) {
  StringRef operation =
      arithmeticKinds().at(step.row.opName.split("NonUniform").second);
  Lane identity = Lane::defined(
      identityOf(operation, elementBits(step.op->getResult(0).getType())));
  StringRef kind = step.row.variant;
  for (unsigned lane : step.active) {
    LaneSet combined = step.active.where([&](unsigned other) {
      return kind == "Reduce" || other < lane ||
             (other == lane && kind == "InclusiveScan");
    });
    step.out[0][lane] =
        combined.empty() ? identity : reduceLanes(step, operation, combined);
  }
}

template <auto End>
static void findBit(Step &step) {
  mapBallot(step, [](const LaneSet &named, unsigned) {
    return named.empty() ? Lane() : Lane::defined((named.*End)());
  });
}

/// The operand is unsigned, and the source does not wrap.
template <auto SourceOf>
static void shuffle(Step &step) {
  for (int64_t lane : step.active) {
    Lane operand = step.in[1][lane];
    int64_t source = SourceOf(lane, int64_t(operand.bits));
    step.out[0][lane] = step.active.contains(source)
                            ? step.in[0][source].weakenedTo(operand.state)
                            : Lane();
  }
}

static int64_t namedLane(int64_t, int64_t id) { return id; }

static void broadcast(Step &step) {
  if (!uniformOperand(step, 1))
    step.undefined = "needs a defined and uniform lane";
  shuffle<namedLane>(step);
}

/// The directions are horizontal, vertical and diagonal.
static void swapInQuad(Step &step) {
  int64_t direction = step.immediates().back();
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routeIfActive(step.active, lane ^ (direction + 1));
  });
}

static void allEqual(Step &step) {
  uint64_t first = step.in[0][step.active.lowest()].bits;
  bool areEqual = llvm::all_of(step.active, [&](unsigned lane) {
    return step.in[0][lane].bits == first;
  });
  fill(step.out[0], step.active,
       {areEqual, weakestState(step.in[0], step.active)});
}

static void elect(Step &step) {
  for (unsigned lane : step.active)
    step.out[0][lane] = Lane::defined(lane == step.active.lowest());
}

template <bool All>
static void vote(Step &step) {
  unsigned trueLanes = whereSet(step.in[0], step.active).size();
  fill(step.out[0], step.active,
       {All ? trueLanes == step.active.size() : trueLanes > 0,
        weakestState(step.in[0], step.active)});
}

void addSpirvEvaluators(EvaluatorTable &evaluators) {
  const std::pair<StringRef, Evaluator> table[] = {
      {"Ballot", ballotWords},
      {"BallotBitCount", countBits},
      {"BallotFindLSB", findBit<&LaneSet::lowest>},
      {"BallotFindMSB", findBit<&LaneSet::highest>},
      {"QuadSwap", swapInQuad},
      {"AllEqual", allEqual},
      {"Shuffle", shuffle<namedLane>},
      {"ShuffleXor", shuffle<std::bit_xor{}>},
      {"ShuffleUp", shuffle<std::minus{}>},
      {"ShuffleDown", shuffle<std::plus{}>},
      {"Broadcast", broadcast},
      {"Elect", elect},
      {"All", vote<true>},
      {"Any", vote<false>},
  };
  for (auto [name, evaluator] : table)
    evaluators[("spirv.GroupNonUniform" + name).str()] = evaluator;
  for (StringRef name : arithmeticKinds().keys())
    evaluators[("spirv.GroupNonUniform" + name).str()] = scanLanes;
  evaluators["spirv.KHR.SubgroupBallot"] = ballotWords;
}

} // namespace lanefuzz
