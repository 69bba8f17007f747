// The rows of the `gpu` dialect. Which of them MLIR lowers for a backend is
// for a probe to find out.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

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
                    {fixed<gpu::BroadcastTypeAttr>("broadcast_type", kind)}});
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

/// A cluster lies within a wave. The only pass that expands a reduction assumes
/// a wave of 32 lanes, or of 64 with DPP, and otherwise gives wrong code
/// instead of an error that a probe could detect. So on AMD a cluster must be
/// stated, and be no wider.
static bool allowsCluster(const Target &target, ArrayRef<int64_t> values) {
  int64_t size = values[1], stride = values[2];
  if (!size)
    return stride == 1 && !amd(target);
  return llvm::isPowerOf2_64(size * stride) &&
         size * stride <= (amd(target) ? 32 : target.waveSize);
}

/// Vectors are reduced element by element.
static bool reducedIntegers(const Target &target, Type t, Type u) {
  return repacked(target, t, u) && getElementTypeOrSelf(t).isInteger();
}

static bool reducedFloats(const Target &, Type t, Type) {
  return isa<Float16Type, Float32Type, Float64Type>(t);
}

static bool reducedNumbers(const Target &target, Type t, Type u) {
  return reducedIntegers(target, t, u) || reducedFloats(target, t, u);
}

static void addReduceRows(Rows &rows) {
  using enum gpu::AllReduceOperation;
  for (gpu::AllReduceOperation kind :
       {ADD, MUL, MINUI, MINSI, MAXUI, MAXSI, AND, OR, XOR, MINNUMF, MAXNUMF,
        MINIMUMF, MAXIMUMF}) {
    rows.push_back({"gpu.subgroup_reduce",
                    stringifyEnum(kind),
                    Category::CrossLane,
                    kind == ADD                          ? reducedNumbers
                    : stringifyEnum(kind).ends_with("f") ? reducedFloats
                                                         : reducedIntegers,
                    {{T}},
                    {T},
                    {fixed<gpu::AllReduceOperationAttr>("op", kind),
                     {"cluster_size", asOptional, 0, 128},
                     {"cluster_stride", asInteger<32>, 1, 16, 1},
                     {"uniform", asPresence, 0, 1}}});
    rows.back().allowsImmediates = allowsCluster;
    // The conversion to NVVM leaves these two to libdevice.
    if (kind == MINNUMF || kind == MAXNUMF)
      rows.back().onTarget = [](const Target &target) {
        return !nvidia(target);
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
                    movedScalar,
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
       {{"offset", asInteger<32>, 0, 127}, {"width", asInteger<32>, 1, 128}}});
  rows.back().allowsImmediates = [](const Target &target,
                                    ArrayRef<int64_t> values) {
    int64_t offset = values[0], width = values[1];
    return llvm::isPowerOf2_64(width) && offset < width &&
           width <= target.waveSize;
  };

  for (StringRef name : {"gpu.lane_id", "gpu.subgroup_id", "gpu.subgroup_size"})
    rows.push_back({name, "", Category::Identity, anyType, {}, {Index}});
  rows.push_back(
      {"gpu.thread_id", "", Category::Identity, anyType, {}, {Index}});
  rows.back().immediates = {{"dimension", asEnum<gpu::DimensionAttr>, 0, 2, 0}};
}

} // namespace lanefuzz::rows
