// The rows of the `nvvm` dialect.

#include "ir/rows/Rows.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

static constexpr OperandRule members = {I32, Precondition::MemberMask};

static void addShuffleRows(Rows &rows) {
  using enum NVVM::ShflKind;
  const struct {
    NVVM::ShflKind kind;
    Precondition offset;
    std::array<StringRef, 2> variants;
  } kinds[] = {{bfly, Precondition::SourceXor, {"bfly", "bfly_valid"}},
               {idx, Precondition::SourceLane, {"idx", "idx_valid"}},
               {up, Precondition::DistanceUp, {"up", "up_valid"}},
               {down, Precondition::DistanceDown, {"down", "down_valid"}}};
  for (int withFlag : {0, 1})
    for (const auto &[kind, offset, variants] : kinds) {
      rows.push_back(
          {"nvvm.shfl.sync",
           variants[withFlag],
           Category::CrossLane,
           oneRegister,
           {members, {T}, {I32, offset}, {I32, Precondition::SegmentAndClamp}},
           {withFlag ? TAndFlag : T},
           {fixed<NVVM::ShflKindAttr>("kind", kind),
            {"return_value_and_is_valid", asPresence, withFlag, withFlag}},
           nvidia});
      rows.back().becomes =
          ("llvm.nvvm.shfl.sync." + variants[0] + (withFlag ? ".{0}p" : ".{0}"))
              .str();
    }
}

void addNvidiaRows(Rows &rows) {
  addShuffleRows(rows);

  auto collective = [&](StringRef name, StringRef variant, TypeRule types,
                        std::vector<OperandRule> operands, Slot result,
                        const Immediate &kind, StringRef intrinsic,
                        bool uniform = true) {
    rows.push_back({name,
                    variant,
                    Category::CrossLane,
                    types,
                    std::move(operands),
                    {result},
                    {kind},
                    nvidia});
    rows.back().uniformResult = uniform;
    rows.back().becomes = ("llvm.nvvm." + intrinsic).str();
  };
  using Vote = NVVM::VoteSyncKind;
  for (Vote kind : {Vote::ballot, Vote::any, Vote::all, Vote::uni})
    collective("nvvm.vote.sync", stringifyEnum(kind), anyType, {members, {I1}},
               kind == Vote::ballot ? I32 : I1,
               fixed<NVVM::VoteSyncKindAttr>("kind", kind),
               ("vote." + stringifyEnum(kind) + ".sync").str());

  using Match = NVVM::MatchSyncKind;
  for (Match kind : {Match::any, Match::all})
    collective("nvvm.match.sync", stringifyEnum(kind), integersOf<32, 64>,
               {members, {T}}, kind == Match::any ? I32 : I32AndFlag,
               fixed<NVVM::MatchSyncKindAttr>("kind", kind),
               kind == Match::all ? "match.all.sync.{0}p"
                                  : "match.any.sync.{0}",
               kind == Match::all);

  using enum NVVM::ReduxKind;
  for (NVVM::ReduxKind kind : {ADD, AND, OR, XOR, MIN, MAX, UMIN, UMAX})
    collective("nvvm.redux.sync", stringifyEnum(kind), integersOf<32>,
               {{T}, members}, T, fixed<NVVM::ReduxKindAttr>("kind", kind),
               ("redux.sync." + stringifyEnum(kind)).str());

  // PTX does not say which lane is elected, or which lanes run together.
  rows.push_back({"nvvm.elect.sync",
                  "",
                  Category::CrossLane,
                  anyType,
                  {members},
                  {I1},
                  {},
                  chipsWith<ChipFeature::Elect>,
                  always});
  rows.push_back({"llvm.nvvm.activemask",
                  "",
                  Category::CrossLane,
                  anyType,
                  {},
                  {I32},
                  {},
                  nvidia,
                  always});

  for (StringRef name :
       {"nvvm.read.ptx.sreg.lanemask.eq", "nvvm.read.ptx.sreg.lanemask.le",
        "nvvm.read.ptx.sreg.lanemask.lt", "nvvm.read.ptx.sreg.lanemask.ge",
        "nvvm.read.ptx.sreg.lanemask.gt", "nvvm.read.ptx.sreg.laneid"}) {
    rows.push_back(
        {name, "", Category::Identity, anyType, {}, {I32}, {}, nvidia});
    rows.back().becomes = ("llvm." + name).str();
  }

  rows.push_back({"llvm.extractvalue", "", Category::Part});
  rows.back().immediates = {{"position", asPosition, 0, 1}};
  rows.back().onTarget = [](const Target &target) {
    return nvidia(target) || target.has(ChipFeature::Permlane16Swap);
  };
}

} // namespace lanefuzz::rows
