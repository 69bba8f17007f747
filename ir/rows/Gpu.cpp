// The rows of the `gpu` dialect, which are portable but for `gpu.rotate`.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

/// The NVVM conversion splits 64 bits in two, but widens nothing.
static bool shuffled(const Target &target, Type t, Type u) {
  return movedScalar(target, t, u) && !(nvidia(target) && elementBits(t) < 32);
}

static void addBallotRows(Rows &rows) {
  auto ballot = [&](StringRef variant, TypeRule types) {
    rows.push_back(
        {"gpu.ballot", variant, Category::CrossLane, types, {{I1}}, {T}});
    rows.back().uniformResult = true;
    rows.back().needsConvergence = nvidia;
  };
  ballot("i64", integersOf<64>);
  ballot("i32", integersOf<32>);
  rows.back().onTarget = [](const Target &target) {
    return !amd(target) || target.waveSize == 32;
  };
}

static void addBroadcastRows(Rows &rows) {
  auto broadcast = [&](gpu::BroadcastType kind,
                       std::vector<OperandRule> operands) {
    rows.push_back({"gpu.subgroup_broadcast",
                    stringifyEnum(kind),
                    Category::CrossLane,
                    inRegisters,
                    std::move(operands),
                    {T},
                    {fixed<gpu::BroadcastTypeAttr>("broadcast_type", kind)},
                    amd});
    rows.back().uniformResult = true;
  };
  broadcast(gpu::BroadcastType::first_active_lane, {{T}});
  broadcast(gpu::BroadcastType::specific_lane,
            {{T}, {I32, Precondition::UniformSourceLane}});
}

/// An i32 that may be left out, which 0 stands for.
static constexpr Encoding asOptional = {
    [](Builder &builder, int64_t value) -> Attribute {
      return value ? builder.getI32IntegerAttr(int32_t(value)) : nullptr;
    },
    [](Attribute attribute) -> int64_t {
      return attribute ? decodeInteger(attribute) : 0;
    }};

/// MLIR's expansion assumes 32 lanes for shuffles and 64 for DPP, whatever the
/// target, so on AMD a cluster must be stated. To SPIR-V it lowers neither
/// strides nor `uniform`.
static bool allowsCluster(const Target &target, ArrayRef<int64_t> values) {
  int64_t size = values[1], stride = values[2];
  if (vulkan(target) && values[3])
    return false;
  if (!size)
    return stride == 1 && !amd(target);
  return llvm::isPowerOf2_64(size * stride) &&
         (vulkan(target) ? stride == 1 && size <= target.waveSize
                         : size * stride <= 32);
}

static void addReduceRows(Rows &rows) {
  using enum gpu::AllReduceOperation;
  for (gpu::AllReduceOperation kind :
       {ADD, MUL, MINUI, MINSI, MAXUI, MAXSI, AND, OR, XOR}) {
    rows.push_back({"gpu.subgroup_reduce",
                    stringifyEnum(kind),
                    Category::CrossLane,
                    integersOf<8, 16, 32>,
                    {{T}},
                    {T},
                    {fixed<gpu::AllReduceOperationAttr>("op", kind),
                     {"cluster_size", asOptional, 0, 128},
                     {"cluster_stride", asInteger<32>, 1, 16, 1},
                     {"uniform", asPresence, 0, 1}}});
    rows.back().allowsImmediates = allowsCluster;
    // MLIR does not lower the bitwise ones to SPIR-V.
    if (kind == AND || kind == OR || kind == XOR)
      rows.back().onTarget = [](const Target &target) {
        return !vulkan(target);
      };
  }
}

void addGpuRows(Rows &rows) {
  addBallotRows(rows);
  addBroadcastRows(rows);
  addReduceRows(rows);

  auto shuffle = [&](gpu::ShuffleMode mode, Precondition offset) {
    rows.push_back({"gpu.shuffle",
                    gpu::stringifyShuffleMode(mode),
                    Category::CrossLane,
                    shuffled,
                    {{T}, {I32, offset}, {I32, Precondition::ShuffleWidth}},
                    {T, I1},
                    {fixed<gpu::ShuffleModeAttr>("mode", mode)}});
  };
  shuffle(gpu::ShuffleMode::XOR, Precondition::SourceXor);
  shuffle(gpu::ShuffleMode::IDX, Precondition::SourceLane);
  shuffle(gpu::ShuffleMode::UP, Precondition::DistanceUp);
  shuffle(gpu::ShuffleMode::DOWN, Precondition::DistanceDown);

  rows.push_back(
      {"gpu.rotate",
       "",
       Category::CrossLane,
       movedScalar,
       {{T}},
       {T, I1},
       {{"offset", asInteger<32>, 0, 127}, {"width", asInteger<32>, 1, 128}},
       vulkan});
  rows.back().allowsImmediates = [](const Target &target,
                                    ArrayRef<int64_t> values) {
    int64_t offset = values[0], width = values[1];
    return llvm::isPowerOf2_64(width) && offset < width &&
           width <= target.waveSize;
  };

  rows.push_back({"gpu.lane_id", "", Category::Identity, anyType, {}, {Index}});
  rows.push_back(
      {"gpu.thread_id", "", Category::Identity, anyType, {}, {Index}});
  rows.back().immediates = {{"dimension", asEnum<gpu::DimensionAttr>, 0, 2, 0}};
}

} // namespace lanefuzz::rows
