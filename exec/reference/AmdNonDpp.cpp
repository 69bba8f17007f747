// The semantics of AMD's cross-lane operations other than DPP16.

#include "exec/reference/Semantics.h"
#include "ir/WholeWave.h"
#include "launch/ChipFeature.h"

using namespace mlir;

namespace lanefuzz {

/// For an operation that reads 0 from a lane that is not active.
static void gatherOrZero(Step &step, const Lane *values, auto sourceOf) {
  for (unsigned lane : step.active) {
    Lane source = sourceOf(lane);
    Lane value = step.active.contains(int64_t(source.bits))
                     ? values[source.bits]
                     : Lane::defined(0);
    step.out[0][lane] = value.weakenedTo(source.state);
  }
}

static void dpp8(Step &step) {
  int64_t selectors = step.immediates().front();
  gatherOrZero(step, step.in[0], [&](unsigned lane) {
    return Lane::defined(lane / 8 * 8 + (selectors >> lane % 8 * 3) % 8);
  });
}

/// Each lane picks a place in its own row of 16, or with `Across` in the other
/// row of its pair.
template <bool Across>
static void permlane(Step &step) {
  SmallVector<int64_t> flags = step.immediates();
  bool fetchesInactive = flags[0], boundCtrl = flags[1];
  bool perLane = step.row.opName.ends_with(".var");
  std::optional<uint64_t> low = uniformOperand(step, 2);
  std::optional<uint64_t> high = perLane ? low : uniformOperand(step, 3);

  for (unsigned lane : step.active) {
    Lane place;
    if (perLane)
      place = step.in[2][lane];
    else if (low && high)
      place = Lane::defined((lane % 16 < 8 ? *low : *high) >> lane % 8 * 4);
    unsigned source = (lane / 16 ^ unsigned(Across)) * 16 + place.bits % 16;
    Lane value = step.active.contains(source) ? step.in[1][source]
                 : fetchesInactive            ? Lane()
                 : boundCtrl                  ? Lane::defined(0)
                                              : step.in[0][lane];
    step.out[0][lane] = value.weakenedTo(place.state);
  }
}

/// Under a partial EXEC the swaps follow MLIR's documentation here. AMD's
/// manual has them ignore EXEC.
static State certaintyOfSwap(const Step &step) {
  return step.active.size() == step.target.waveSize ? State::Defined
                                                    : State::Disputed;
}

static Lane readIfActive(const Step &step, const Lane *values, int64_t source) {
  return step.active.contains(source) ? values[source] : Lane();
}

static void permlane64(Step &step) {
  for (unsigned lane : step.active)
    step.out[0][lane] = readIfActive(step, step.in[0], (lane + 32) % 64);
}

/// The odd rows of the first operand trade places with the even rows of the
/// second.
template <unsigned RowLength>
static void swapRows(Step &step) {
  const Lane *own = step.in[step.element], *other = step.in[1 - step.element];
  SmallVector<int64_t> flags = step.immediates();
  bool fetchesInactive = flags[0], boundCtrl = flags[1];
  for (unsigned lane : step.active) {
    bool trades = lane / RowLength % 2 != step.element;
    unsigned source = lane ^ RowLength;
    Lane value = !trades                        ? own[lane]
                 : step.active.contains(source) ? other[source]
                 : fetchesInactive              ? Lane()
                 : boundCtrl                    ? Lane::defined(0)
                                                : own[lane];
    step.out[0][lane] = value.weakenedTo(certaintyOfSwap(step));
  }
}

/// It has no `old`, so a lane that is not written is unspecified.
static void swapOwnRows(Step &step) {
  SmallVector<int64_t> immediates = step.immediates();
  bool fetchesInactive = immediates[1], boundCtrl = immediates[2];
  for (unsigned lane : step.active) {
    int64_t source = lane ^ immediates[0];
    Lane value = step.active.contains(source)    ? step.in[0][source]
                 : boundCtrl && !fetchesInactive ? Lane::defined(0)
                                                 : Lane();
    step.out[0][lane] = value.weakenedTo(certaintyOfSwap(step));
  }
}

/// A swizzle stays within 32 lanes.
static void swizzle(Step &step, auto placeOf) {
  gatherOrZero(step, step.in[0], [&](unsigned lane) {
    return Lane::defined(lane / 32 * 32 + placeOf(lane % 32) % 32);
  });
}

static void swizzleByMasks(Step &step) {
  SmallVector<int64_t> masks = step.immediates();
  if (masks.size() == 1)
    masks = {masks[0] % 32, masks[0] / 32 % 32, masks[0] / 1024};
  swizzle(step, [&](unsigned place) {
    return ((place & masks[0]) | masks[1]) ^ masks[2];
  });
}

static void swizzleQuads(Step &step) {
  int64_t selectors = step.immediates().front();
  swizzle(step, [&](unsigned place) {
    return place / 4 * 4 + (selectors >> place % 4 * 2) % 4;
  });
}

/// The bits of the mask stay as they are.
static void swizzleRotate(Step &step) {
  auto pattern = unsigned(step.immediates().front());
  unsigned mask = pattern % 32, distance = pattern / 32 % 32;
  bool right = pattern / 1024 % 2;
  swizzle(step, [&](unsigned place) {
    return (place & mask) |
           ((right ? place + 32 - distance : place + distance) & ~mask);
  });
}

static void swizzleFft(Step &step) {
  unsigned mask = step.immediates().front() % 32;
  swizzle(step, [&](unsigned place) {
    uint64_t reversed = APInt(5, place).reverseBits().getZExtValue();
    return reversed >> llvm::popcount(mask) | (place & mask);
  });
}

static Lane addressedLane(const Step &step, unsigned lane) {
  unsigned group =
      step.target.has(ChipFeature::HalfWavePermute) ? 32 : step.target.waveSize;
  Lane address = step.in[0][lane];
  return {lane / group * group + address.bits / 4 % group, address.state};
}

/// The ISA gives 0 from an inactive lane. LLVM promises nothing of the kind,
/// and on purpose folds the operation in ways that give something else.
static void backwardPermute(Step &step) {
  gatherOrZero(step, step.in[1], [&](unsigned lane) {
    Lane source = addressedLane(step, lane);
    return step.active.contains(int64_t(source.bits))
               ? source
               : source.weakenedTo(State::Disputed);
  });
}

/// Of several senders the highest wins.
static void forwardPermute(Step &step) {
  State state = weakestState(step.in[0], step.active);
  fill(step.out[0], step.active, {0, state});
  for (unsigned lane : step.active)
    if (uint64_t receiver = addressedLane(step, lane).bits;
        step.active.contains(int64_t(receiver)))
      step.out[0][receiver] = step.in[1][lane].weakenedTo(state);
}

static void writeLane(Step &step) {
  std::optional<uint64_t> value = uniformOperand(step, 0),
                          chosen = uniformOperand(step, 1);
  if (!value || !chosen || *chosen >= step.target.waveSize) {
    step.undefined = "needs a uniform value and a uniform lane of the wave";
    return;
  }
  for (unsigned lane : step.active)
    step.out[0][lane] =
        lane == chosen ? Lane::defined(*value) : step.in[2][lane];
}

static void waveShuffle(Step &step) {
  for (unsigned lane : step.active) {
    Lane index = step.in[1][lane];
    step.out[0][lane] = readIfActive(step, step.in[0],
                                     int64_t(index.bits % step.target.waveSize))
                            .weakenedTo(index.state);
  }
}

/// Adds the number of lower lanes whose bit is set. The mask is for the lanes
/// from `First` on.
template <unsigned First>
static void countLower(Step &step) {
  for (unsigned lane : step.active) {
    Lane mask = step.in[0][lane], base = step.in[1][lane];
    unsigned lower = std::clamp(lane, First, First + 32) - First;
    uint32_t count =
        base.bits +
        llvm::popcount(mask.bits & llvm::maskTrailingOnes<uint64_t>(lower));
    step.out[0][lane] = {count, std::max(mask.state, base.state)};
  }
}

static void inverseBallot(Step &step) {
  std::optional<uint64_t> mask = uniformOperand(step, 0);
  for (unsigned lane : step.active)
    step.out[0][lane] = mask ? Lane::defined(*mask >> lane & 1) : Lane();
}

static void reduceWave(Step &step) {
  fill(step.out[0], step.active,
       reduceLanes(step, step.row.opName.rsplit('.').second, step.active));
}

static void copyActive(Step &step) {
  for (unsigned lane : step.active)
    step.out[0][lane] = step.in[0][lane];
}

static void setInactive(Step &step) {
  fill(step.out[0], LaneSet::first(step.target.waveSize),
       step.in[1][step.active.lowest()]);
  copyActive(step);
}

void addAmdLaneEvaluators(EvaluatorTable &evaluators) {
  const std::pair<StringRef, Evaluator> table[] = {
      {"llvm.amdgcn.mov.dpp8", dpp8},
      {"llvm.amdgcn.permlane16", permlane<false>},
      {"llvm.amdgcn.permlane16.var", permlane<false>},
      {"llvm.amdgcn.permlanex16", permlane<true>},
      {"llvm.amdgcn.permlanex16.var", permlane<true>},
      {"rocdl.permlanex16", permlane<true>},
      {"llvm.amdgcn.permlane64", permlane64},
      {"rocdl.permlane16.swap", swapRows<16>},
      {"rocdl.permlane32.swap", swapRows<32>},
      {"amdgpu.permlane_swap", swapOwnRows},
      {"amdgpu.swizzle_bitmode", swizzleByMasks},
      {"rocdl.ds_swizzle bitmode", swizzleByMasks},
      {"rocdl.ds_swizzle quad", swizzleQuads},
      {"rocdl.ds_swizzle rotate", swizzleRotate},
      {"rocdl.ds_swizzle fft", swizzleFft},
      {"rocdl.ds_bpermute", backwardPermute},
      {"llvm.amdgcn.ds.bpermute", backwardPermute},
      {"llvm.amdgcn.ds.permute", forwardPermute},
      {"rocdl.readfirstlane", readFirstLane},
      {"llvm.amdgcn.readfirstlane", readFirstLane},
      {"rocdl.readlane", readLane},
      {"llvm.amdgcn.readlane", readLane},
      {"llvm.amdgcn.writelane", writeLane},
      {"llvm.amdgcn.wave.shuffle", waveShuffle},
      {"rocdl.mbcnt.lo", countLower<0>},
      {"rocdl.mbcnt.hi", countLower<32>},
      {"llvm.amdgcn.inverse.ballot", inverseBallot},
      {setInactiveName, setInactive},
      {wholeWaveName, copyActive},
  };
  for (auto [name, evaluator] : table)
    evaluators[name] = evaluator;
  for (StringRef kind :
       {"add", "and", "or", "xor", "min", "max", "umin", "umax"})
    evaluators[("llvm.amdgcn.wave.reduce." + kind).str()] = reduceWave;
}

} // namespace lanefuzz
