// The rows of the `gpu` dialect, which are portable but for `gpu.rotate`.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

/// The NVVM conversion splits 64 bits in two, but does not widen 16.
static bool shuffled(const Target &target, Type t, Type u) {
  return movedScalar(target, t, u) &&
         !(nvidia(target) && t.getIntOrFloatBitWidth() == 16);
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

void addGpuRows(Rows &rows) {
  addBallotRows(rows);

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
