// The list of a chip's mnemonics, which `doctor` counts.

#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Mnemonics.h"

#include <gmock/gmock.h>

using testing::Contains;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;
using testing::Pair;

namespace lanefuzz::gcn {

TEST(Mnemonics, ComeFromEveryEncodingOfTheChip) {
  auto cdna = listMnemonics(targetNamed("gfx950"));
  for (const char *name :
       {"s_add_u32", "s_movk_i32", "s_mov_b32", "s_cmp_eq_u32", "s_endpgm",
        "v_madak_f16", "v_nop", "v_cmpx_eq_u32", "v_readlane_b32",
        "v_pk_add_f16", "v_mfma_scale_f32_16x16x128_f8f6f4", "s_load_dword",
        "ds_read_b32", "flat_load_dword", "scratch_store_dword",
        "global_atomic_add", "buffer_load_dword", "tbuffer_load_format_x"})
    EXPECT_THAT(cdna, Contains(Key(name)));
  EXPECT_THAT(cdna, Not(Contains(Key("v_permlane16_b32"))));

  auto rdna = listMnemonics(targetNamed("gfx1201"));
  for (const char *name :
       {"v_dual_mov_b32", "v_s_rcp_f32", "v_wmma_f32_16x16x16_f16",
        "s_load_b32", "ds_load_b32", "flat_load_b32", "global_load_b32",
        "buffer_load_b32"})
    EXPECT_THAT(rdna, Contains(Key(name)));
  EXPECT_THAT(rdna, Not(Contains(Key("global_load_dword"))));
}

TEST(Mnemonics, SayWhichHaveARowAndLeaveGraphicsOut) {
  auto mnemonics = listMnemonics(targetNamed("gfx1030"));
  EXPECT_THAT(mnemonics, IsSupersetOf({Pair("v_sin_f32", true),
                                       Pair("s_rfe_b64", false)}));
  EXPECT_THAT(mnemonics, Not(Contains(Key("v_interp_p1_f32"))));
}

} // namespace lanefuzz::gcn
