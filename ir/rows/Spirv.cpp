// The rows of the `spirv` dialect.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

/// A list of one i32.
static constexpr Encoding asIndices = {
    [](Builder &builder, int64_t value) -> Attribute {
      return builder.getI32ArrayAttr(int32_t(value));
    },
    [](Attribute attribute) -> int64_t {
      auto list = dyn_cast_or_null<ArrayAttr>(attribute);
      return list && list.size() == 1 ? decodeInteger(list[0]) : -1;
    }};

void addSpirvRows(Rows &rows) {
  auto add = [&](StringRef name, std::vector<OperandRule> operands, Slot result,
                 bool uniform = false) -> OpRow & {
    rows.push_back(
        {name,
         "",
         Category::CrossLane,
         result == T ? movedScalar : anyType,
         std::move(operands),
         {result},
         {fixed<spirv::ScopeAttr>("execution_scope", spirv::Scope::Subgroup)},
         vulkan});
    rows.back().uniformResult = uniform;
    return rows.back();
  };
  add("spirv.GroupNonUniformBallot", {{I1}}, Words, /*uniform=*/true);
  add("spirv.KHR.SubgroupBallot", {{I1}}, Words, /*uniform=*/true)
      .immediates = {};

  using enum spirv::GroupOperation;
  for (spirv::GroupOperation kind : {Reduce, InclusiveScan, ExclusiveScan}) {
    OpRow &row = add("spirv.GroupNonUniformBallotBitCount", {{Words}}, I32);
    row.variant = stringifyEnum(kind);
    row.immediates.push_back(
        fixed<spirv::GroupOperationAttr>("group_operation", kind));
  }
  for (StringRef name :
       {"spirv.GroupNonUniformIAdd", "spirv.GroupNonUniformIMul",
        "spirv.GroupNonUniformSMin", "spirv.GroupNonUniformSMax",
        "spirv.GroupNonUniformUMin", "spirv.GroupNonUniformUMax",
        "spirv.GroupNonUniformBitwiseAnd", "spirv.GroupNonUniformBitwiseOr",
        "spirv.GroupNonUniformBitwiseXor"})
    for (spirv::GroupOperation kind : {Reduce, InclusiveScan, ExclusiveScan}) {
      OpRow &row = add(name, {{T}}, T, kind == Reduce);
      row.variant = stringifyEnum(kind);
      row.hasTypes = integersOf<8, 16, 32, 64>;
      row.immediates.push_back(
          fixed<spirv::GroupOperationAttr>("group_operation", kind));
    }
  add("spirv.GroupNonUniformBallotFindLSB", {{Words, Precondition::NotEmpty}},
      I32);
  add("spirv.GroupNonUniformBallotFindMSB", {{Words, Precondition::NotEmpty}},
      I32);

  add("spirv.GroupNonUniformShuffle", {{T}, {I32, Precondition::SourceLane}},
      T);
  add("spirv.GroupNonUniformShuffleXor", {{T}, {I32, Precondition::SourceXor}},
      T);
  add("spirv.GroupNonUniformShuffleUp", {{T}, {I32, Precondition::DistanceUp}},
      T);
  add("spirv.GroupNonUniformShuffleDown",
      {{T}, {I32, Precondition::DistanceDown}}, T);
  add("spirv.GroupNonUniformBroadcast",
      {{T}, {I32, Precondition::ConstantSourceLane}}, T);

  OpRow &swap = add("spirv.GroupNonUniformQuadSwap", {{T}}, T);
  swap.immediates.push_back(literal<32>(1, 0, 2));
  swap.mayBeDisputed = underDivergence;

  add("spirv.GroupNonUniformAllEqual", {{T}}, I1, /*uniform=*/true).hasTypes =
      integersOf<8, 16, 32, 64>;
  add("spirv.GroupNonUniformElect", {}, I1);
  add("spirv.GroupNonUniformAll", {{I1}}, I1, /*uniform=*/true);
  add("spirv.GroupNonUniformAny", {{I1}}, I1, /*uniform=*/true);

  // The verifier takes no other kind of constant as the lane of a broadcast.
  rows.push_back({"spirv.Constant", "", Category::Constant});
  rows.back().onTarget = vulkan;

  auto part = [&](StringRef name, StringRef attribute, Encoding encoding) {
    rows.push_back({name, "", Category::Part});
    rows.back().immediates = {{attribute, encoding, 0, 3}};
    rows.back().onTarget = vulkan;
  };
  part("spirv.CompositeExtract", "indices", asIndices);
  part("vector.extract", "static_position", asPosition);
}

} // namespace lanefuzz::rows
