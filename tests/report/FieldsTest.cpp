// The fields of printed instructions, against the values in the ISA manuals.

#include "lowering/Recipe.h"
#include "report/InstructionFields.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

/// Of the last cross-lane instruction.
static InstructionFields decode(const char *targetName,
                                const std::string &code) {
  const Target &chip = target(targetName);
  Listing listing("\t" + code, makeRecipe({&chip}, "")
                                   .route(kinds::kernels, kinds::assembly)
                                   ->back()
                                   ->language);
  return decodeFields(listing.withRole(Role::CrossLane).back(), listing, chip);
}

static Strings meanings(const char *targetName, const std::string &code) {
  return decode(targetName, code).meanings;
}

TEST(ExportFields, DppControls) {
  const std::pair<std::string, const char *> controls[] = {
      {"quad_perm:[1,0,3,2]", "0x0b1"}, {"row_shl:3", "0x103"},
      {"row_shr:15", "0x11f"},          {"row_ror:1", "0x121"},
      {"wave_shl:1", "0x130"},          {"wave_rol:1", "0x134"},
      {"wave_shr:1", "0x138"},          {"wave_ror:1", "0x13c"},
      {"row_mirror", "0x140"},          {"row_half_mirror", "0x141"},
      {"row_bcast:15", "0x142"},        {"row_bcast:31", "0x143"},
      {"row_newbcast:9", "0x159"},      {"row_share:0", "0x150"},
      {"row_xmask:5", "0x165"}};
  for (const auto &[control, value] : controls)
    EXPECT_THAT(
        meanings("gfx942", "v_mov_b32_dpp v0, v1 " + control),
        ElementsAre(StartsWith(std::string("dpp_ctrl = ") + value), _, _, _))
        << control;
}

TEST(ExportFields, DppMasksAndFlags) {
  EXPECT_THAT(meanings("gfx1100-w64", "v_add_nc_u32_dpp v0, v1, v2 row_shr:2 "
                                      "row_mask:0xa bank_mask:0x3 fi:1"),
              ElementsAre(HasSubstr("lane N reads lane N - 2"),
                          "row_mask = 0xa: it writes rows 1, 3",
                          "bank_mask = 0x3: it writes banks 0-1 of a row",
                          StartsWith("bound_ctrl = 0"), StartsWith("fi = 1")));
  EXPECT_THAT(meanings("gfx1100", "v_mov_b32_dpp v0, v1 row_shr:2 row_mask:0xc "
                                  "bank_mask:0xf bound_ctrl:1"),
              IsSupersetOf({HasSubstr("it writes no row"),
                            HasSubstr("bound_ctrl = 1")}));
}

TEST(ExportFields, ReversedShiftsMoveSrc1OnlyBeforeGfx11) {
  const char *shift = "v_lshlrev_b32_dpp v0, v1, v2 row_mirror";
  EXPECT_THAT(
      meanings("gfx942", shift).back(),
      AllOf(HasSubstr("permutes src1"), HasSubstr("no recorded results")));
  EXPECT_THAT(
      meanings("gfx1030", shift).back(),
      AllOf(HasSubstr("permutes src1"), Not(HasSubstr("no recorded results"))));
  EXPECT_THAT(meanings("gfx1100", shift), Each(Not(HasSubstr("src1"))));
}

TEST(ExportFields, Swizzles) {
  const std::pair<std::string, const char *> modes[] = {
      {"QUAD_PERM,3,2,1,0", "its lanes 3, 2, 1, 0"},
      {"SWAP,4", "N ^ 4"},
      {"REVERSE,8", "N ^ 7"},
      {"BROADCAST,8,3", "group of 8 lanes reads its lane 3"},
      {"ROTATE,0,2", "N + 2"},
      {"ROTATE,1,2", "N - 2"}};
  for (const auto &[mode, meaning] : modes)
    EXPECT_THAT(meanings("gfx942",
                         "ds_swizzle_b32 v0, v1 offset:swizzle(" + mode + ")"),
                Contains(HasSubstr(meaning)));
}

TEST(ExportFields, FollowsOnlyARegisterThatIsWrittenOnce) {
  std::string set = "s_mov_b32 s2, 0x76543210\n\t",
              use = "v_permlanex16_b32 v0, v1, s2, 0xba98fedc op_sel:[0,1]";
  EXPECT_THAT(meanings("gfx1100", set + use),
              ElementsAre(AllOf(HasSubstr("the other row"),
                                HasSubstr("lanes 0, 1, 2, 3, 4, 5, 6, 7, 12, "
                                          "13, 14, 15, 8, 9, 10, 11")),
                          EndsWith("inactive reads 0")));
  for (const char *write : {"s_load_b128 s[0:3], s[4:5], 0x0\n\t",
                            "v_add_co_u32 v0, s2, v0, v1\n\t"})
    EXPECT_FALSE(decode("gfx1100", (set + write).append(use)).hasConstantSource)
        << write;
}

TEST(ExportFields, TellsSgprSpillsFromOtherAccessesToLanes) {
  Listing listing("\tv_writelane_b32 v3, s0, 1\n"
                  "\tv_writelane_b32 v2, 7, 2\n"
                  "\tv_readlane_b32 s4, v1, 1\n"
                  "\tv_readlane_b32 s4, v3, s1\n"
                  "\tv_readlane_b32 vcc_lo, v3, 1\n",
                  Language::Amdgpu);
  std::vector<bool> spills;
  spills.reserve(listing.lines.size());
  for (const ListingLine &line : listing.lines)
    spills.push_back(listing.looksLikeSgprSpill(line));
  EXPECT_THAT(spills, ElementsAre(true, false, false, false, true));
}

TEST(ExportFields, ShuffleOfPtx) {
  // Segments of 8 lanes, as CUDA encodes them.
  InstructionFields up =
      decode("sm_90", "shfl.sync.up.b32 \t%r3|%p1, %r2, 2, 6144, -1;");
  EXPECT_THAT(up.outOfRange, ElementsAre(0, 1, 8, 9, 16, 17, 24, 25));
  EXPECT_THAT(up.meanings,
              IsSupersetOf({HasSubstr("clamp is 0 and the segment mask 0x18"),
                            HasSubstr("0xffffffff: lanes 0-31")}));
  EXPECT_THAT(decode("sm_90", "mov.b32 %r9, 31;\n\t"
                              "shfl.sync.down.b32 %r3, %r2, 3, %r9, 255;")
                  .outOfRange,
              ElementsAre(29, 30, 31));
  EXPECT_FALSE(decode("sm_90", "shfl.sync.idx.b32 %r3, %r2, %r1, 31, -1;")
                   .hasConstantSource);
}

TEST(ExportFields, GroupOperationsOfSpirv) {
  std::string constants =
      "%uint_3 = OpConstant %uint 3\n%uint_4 = OpConstant %uint 4\n";
  EXPECT_THAT(
      meanings("spirv-w32",
               constants +
                   "%9 = OpGroupNonUniformShuffleXor %uint %uint_3 %8 %uint_4"),
      ElementsAre("Execution = 3: the subgroup", StartsWith("Mask = 4:")));
  EXPECT_THAT(meanings("spirv-w32",
                       constants + "%9 = OpGroupNonUniformIAdd %uint %uint_3 "
                                   "ClusteredReduce %8 %uint_4"),
              ElementsAre(_, "Operation = ClusteredReduce", "ClusterSize = 4"));
}
