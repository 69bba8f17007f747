// The semantics of the `gpu` operations.

#include "exec/reference/Semantics.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace lanefuzz {

static void ballot(Step &step) {
  unsigned width = step.op->getResult(0).getType().getIntOrFloatBitWidth();
  fill(step.out[0], step.active, ballotOf(step.in[0], step.active, width));
}

static bool checkWidth(Step &step, int64_t width) {
  if (width < 1 || width > step.target.waveSize)
    step.undefined = "needs a width from 1 to the size of the wave";
  else if (step.active.where([&](int lane) { return lane < width; }).size() !=
           width)
    step.undefined = "needs its first `width` lanes active";
  // Such a lane would be outside its own member mask.
  else if (step.target.backend().convergence == Convergence::MemberMasks &&
           step.active.size() > width)
    step.undefined = "runs in a lane at or above `width`";
  return step.undefined.empty();
}

static void rotate(Step &step) {
  auto op = cast<gpu::RotateOp>(step.op);
  unsigned width = op.getWidth();
  if (!checkWidth(step, width))
    return;
  for (unsigned lane : step.active) {
    step.out[0][lane] =
        lane < width ? step.in[0][(lane + op.getOffset()) % width] : Lane();
    step.out[1][lane] = Lane::defined(lane < width);
  }
}

/// The documentation of `gpu.shuffle` ties `valid` to the lane's own number in
/// general, but to the source lane for `up` and `down`. The second rule wins,
/// from MLIR 21 on, which brought it. Whatever only the first covers is
/// disputed.
static void shuffle(Step &step) {
  const Lane *values = step.in[0], *offsets = step.in[1];
  std::optional<uint64_t> givenWidth = uniformOperand(step, 2);
  if (!givenWidth) {
    step.undefined = "needs a defined and uniform width";
    return;
  }
  auto width = int64_t(*givenWidth);
  if (!checkWidth(step, width))
    return;

  using enum gpu::ShuffleMode;
  gpu::ShuffleMode mode = cast<gpu::ShuffleOp>(step.op).getMode();
  for (int64_t lane : step.active) {
    int64_t offset = llvm::SignExtend64<32>(offsets[lane].bits);
    int64_t source = mode == XOR    ? lane ^ offset
                     : mode == UP   ? lane - offset
                     : mode == DOWN ? lane + offset
                                    : offset;
    bool valid = lane < width && source >= 0 && source < width;
    // The sum is one of 32 bits, and nothing says what happens when it wraps.
    bool documented =
        llvm::isPowerOf2_64(width) && lane < width && offset >= 0 &&
        llvm::isInt<32>(source) &&
        (valid || ((mode == UP || mode == DOWN) && step.mlirVersion >= 21));
    State state = std::max(offsets[lane].state,
                           documented ? State::Defined : State::Disputed);
    step.out[0][lane] = valid ? values[source].weakenedTo(state) : Lane();
    step.out[1][lane] = {valid, state};
  }
}

/// "Every lane in the cluster is reduced", and nothing is said of inactive
/// ones.
static void reduceClusters(Step &step) {
  if (step.active.size() < step.target.waveSize) {
    step.undefined = "needs the whole wave";
    return;
  }
  auto op = cast<gpu::SubgroupReduceOp>(step.op);
  unsigned stride = op.getClusterStride();
  unsigned span = op.getClusterSize().value_or(step.target.waveSize) * stride;
  auto firstOfCluster = [&](unsigned lane) {
    return lane / span * span + lane % stride;
  };
  for (unsigned first : step.active) {
    if (firstOfCluster(first) != first)
      continue;
    LaneSet cluster = step.active.where(
        [&](unsigned lane) { return firstOfCluster(lane) == first; });
    fill(step.out[0], cluster, reduceLanes(step, step.row.variant, cluster));
  }
}

/// `upper_bound` is a promise, and to break it is undefined.
static void identify(Step &step, uint64_t first, uint64_t stride) {
  auto bound = step.op->getAttrOfType<IntegerAttr>("upper_bound");
  for (unsigned lane : step.active) {
    uint64_t id = first + lane * stride;
    if (bound && bound.getValue().ule(id))
      step.undefined = "is not below its upper_bound";
    step.out[0][lane] = Lane::defined(id);
  }
}

/// The bound is on the size of the subgroup, whichever lanes are active.
static void checkSizeBound(Step &step) {
  auto bound = step.op->getAttrOfType<IntegerAttr>("upper_bound");
  if (bound && bound.getValue().ult(step.target.waveSize))
    step.undefined = "has an upper_bound below the size of the subgroup";
}

static void laneId(Step &step) {
  identify(step, 0, 1);
  checkSizeBound(step);
}

static void subgroupId(Step &step) {
  identify(step, step.firstThread / step.target.waveSize, 0);
}

static void subgroupSize(Step &step) {
  checkSizeBound(step);
  fill(step.out[0], step.active, Lane::defined(step.target.waveSize));
}

/// A workgroup lies along x.
static void threadId(Step &step) {
  if (cast<gpu::ThreadIdOp>(step.op).getDimension() == gpu::Dimension::x)
    identify(step, step.firstThread, 1);
  else
    identify(step, 0, 0);
}

void addGpuEvaluators(EvaluatorTable &evaluators) {
  evaluators["gpu.ballot"] = evaluators["rocdl.ballot"] = ballot;
  evaluators["gpu.subgroup_broadcast first_active_lane"] = readFirstLane;
  evaluators["gpu.subgroup_broadcast specific_lane"] = readLane;
  evaluators["gpu.subgroup_reduce"] = reduceClusters;
  evaluators["gpu.rotate"] = rotate;
  evaluators["gpu.shuffle"] = shuffle;
  evaluators["gpu.lane_id"] = laneId;
  evaluators["gpu.subgroup_id"] = subgroupId;
  evaluators["gpu.subgroup_size"] = subgroupSize;
  evaluators["gpu.thread_id"] = threadId;
}

} // namespace lanefuzz
