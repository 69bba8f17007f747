// Reads the MLIR operations of AMD's cross-lane work other than DPP16.

#include "exec/reference/Semantics.h"
#include "exec/reference/core/AmdLanes.h"
#include "ir/ArgsAndResults.h"
#include "ir/WholeWave.h"

#include "llvm/IR/Instructions.h"

using namespace mlir;

namespace lanefuzz {

/// They are the last two immediates.
static InactiveSource flagsOf(const Step &step) {
  SmallVector<int64_t> immediates = step.immediates();
  return {immediates[immediates.size() - 2] != 0, immediates.back() != 0};
}

static void dpp8(Step &step) {
  int64_t selectors = step.immediates().front();
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routeDpp8(selectors, step.active, lane);
  });
}

template <bool Across>
static void permlane(Step &step) {
  InactiveSource flags = flagsOf(step);
  bool perLane = step.row.opName.ends_with(".var");
  std::optional<uint64_t> low = uniformOperand(step, 2);
  std::optional<uint64_t> high = perLane ? low : uniformOperand(step, 3);
  moveLanes(step, step.in[1], step.in[0], [&](unsigned lane) {
    Lane place = perLane ? step.in[2][lane] : permlaneSelector(low, high, lane);
    return routePermlane(Across, place, flags, step.active, lane);
  });
}

static void permlane64(Step &step) {
  moveLanes(step, step.in[0], nullptr,
            [&](unsigned lane) { return routePermlane64(step.active, lane); });
}

template <unsigned RowLength>
static void swapRows(Step &step) {
  InactiveSource flags = flagsOf(step);
  moveLanes(step, step.in[1 - step.element], step.in[step.element],
            [&](unsigned lane) {
              return routeSwap(RowLength, step.element, flags, step.target,
                               step.active, lane);
            });
}

static void swapOwnRows(Step &step) {
  unsigned rowLength = step.immediates().front();
  InactiveSource flags = flagsOf(step);
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routeSwapOwnRows(rowLength, flags, step.target, step.active, lane);
  });
}

static void swizzleBy(Step &step, unsigned pattern) {
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routeSwizzle(pattern, step.active, lane);
  });
}

static void swizzle(Step &step) { swizzleBy(step, step.immediates().front()); }

static void swizzleByMasks(Step &step) {
  SmallVector<int64_t> masks = step.immediates();
  swizzleBy(step, masks[0] % 32 | masks[1] % 32 << 5 | masks[2] % 32 << 10);
}

static void permlaneShuffle(Step &step) {
  SmallVector<int64_t> immediates = step.immediates();
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routePermlaneShuffle(step.row.opName.rsplit('.').second,
                                immediates[0], immediates[1], step.active,
                                lane);
  });
}

template <bool FetchesInactive>
static void backwardPermute(Step &step) {
  moveLanes(step, step.in[1], nullptr, [&](unsigned lane) {
    Route route =
        routeBackwardPermute(step.in[0], step.target, step.active, lane);
    return FetchesInactive && route.from == Route::From::Zero ? Route() : route;
  });
}

static void compareLanes(Step &step) {
  auto predicate = llvm::CmpInst::Predicate(step.immediates().front());
  Type type = step.op->getOperand(0).getType();
  std::array<Lane, LaneSet::capacity> results;
  for (unsigned lane : step.active) {
    Lane a = step.in[0][lane], b = step.in[1][lane];
    APInt left(elementBits(type), a.bits), right(elementBits(type), b.bits);
    auto real = dyn_cast<FloatType>(type);
    bool holds = real ? llvm::FCmpInst::compare(
                            {real.getFloatSemantics(), left},
                            {real.getFloatSemantics(), right}, predicate)
                      : llvm::ICmpInst::compare(left, right, predicate);
    results[lane] = {holds, std::max(a.state, b.state)};
  }
  fill(step.out[0], step.active,
       ballotOf(results.data(), step.active, step.target.waveSize));
}

static void quadVote(Step &step) {
  for (unsigned lane : step.active)
    step.out[0][lane] = quadVoteOf(step.in[0], step.active, lane);
}

static void wholeQuads(Step &step) {
  fill(step.out[0], step.active, wholeQuadsOf(uniformOperand(step, 0)));
}

static void forwardPermute(Step &step) {
  auto routes = routeForwardPermute(step.in[0], step.target, step.active);
  moveLanes(step, step.in[1], nullptr,
            [&](unsigned lane) { return routes[lane]; });
}

static void writeLane(Step &step) {
  std::optional<unsigned> chosen =
      writtenLane(step.in[0], step.in[1], step.target, step.active);
  if (!chosen) {
    step.undefined = "needs a uniform value and a uniform lane of the wave";
    return;
  }
  for (unsigned lane : step.active)
    step.out[0][lane] = step.in[lane == chosen ? 0 : 2][lane];
}

static void waveShuffle(Step &step) {
  moveLanes(step, step.in[0], nullptr, [&](unsigned lane) {
    return routeWaveShuffle(step.in[1][lane], step.target, step.active);
  });
}

template <unsigned First>
static void countLower(Step &step) {
  for (unsigned lane : step.active)
    step.out[0][lane] =
        countLowerLanes(First, step.in[0][lane], step.in[1][lane], lane);
}

static void inverseBallot(Step &step) {
  std::optional<uint64_t> mask = uniformOperand(step, 0);
  for (unsigned lane : step.active)
    step.out[0][lane] = inverseBallotOf(mask, lane);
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
      {"rocdl.ds_swizzle bitmode", swizzle},
      {"rocdl.ds_swizzle quad", swizzle},
      {"rocdl.ds_swizzle rotate", swizzle},
      {"rocdl.ds_swizzle fft", swizzle},
      {"rocdl.ds_bpermute", backwardPermute<false>},
      {"llvm.amdgcn.ds.bpermute", backwardPermute<false>},
      {"llvm.amdgcn.ds.bpermute.fi.b32", backwardPermute<true>},
      {"llvm.amdgcn.icmp", compareLanes},
      {"llvm.amdgcn.fcmp", compareLanes},
      {"llvm.amdgcn.wqm.vote", quadVote},
      {"llvm.amdgcn.s.wqm", wholeQuads},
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
  for (StringRef kind : {"add", "sub", "and", "or", "xor", "min", "max", "umin",
                         "umax", "fadd", "fsub", "fmin", "fmax"})
    evaluators[("llvm.amdgcn.wave.reduce." + kind).str()] = reduceWave;
  for (StringRef kind : {"bcast", "up", "down", "xor"})
    evaluators[("llvm.amdgcn.permlane." + kind).str()] = permlaneShuffle;
}

} // namespace lanefuzz
