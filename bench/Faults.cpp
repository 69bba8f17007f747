// The list of planted faults. Tuning lanefuzz for them would invalidate the
// benchmark, so add to the list, but change nothing in it.

#include "bench/Faults.h"

namespace lanefuzz::bench {

static constexpr Fault faults[] = {
    {"gfx942", "row_shl goes the other way", "row_shl:", "row_shr:"},
    {"gfx942", "row_ror:15 is off by one", "row_ror:15 ", "row_ror:14 "},
    {"gfx942", "wave_rol does not wrap", "wave_rol:1", "wave_shl:1"},
    {"gfx942", "a fused DPP move loses its bank mask",
     R"((v_(?!mov)\w+_dpp [^\n]*bank_mask:0x)[0-9a-e])", "$1f"},
    {"gfx942", "a fused DPP move loses bound_ctrl",
     R"((v_(?!mov)\w+_dpp [^\n]*) bound_ctrl:1)", "$1"},
    {"gfx942", "fusion commutes a subtraction",
     R"(v_sub_u32_dpp (v\d+), (v\d+), (v\d+))", "v_sub_u32_dpp $1, $3, $2"},
    {"gfx942", "a fused 16-bit maximum loses its sign", "v_max_i16_dpp",
     "v_max_u16_dpp"},
    {"gfx942", "a 64-bit DPP move leaves the upper half",
     R"(v_mov_b64_dpp v\[(\d+):\d+\], v\[(\d+):\d+\])",
     "v_mov_b32_dpp v$1, v$2"},
    {"gfx942", "whole-wave mode leaves lane 0 off",
     R"((s_or_saveexec_b64 s\[\d+:\d+\]), -1)", "$1, -2"},
    {"gfx942", "ds_permute loses its offset",
     R"((ds_permute_b32 [^\n]*) offset:\d+)", "$1"},
    {"gfx942", "a swizzle rotates the other way", "swizzle\\(ROTATE,1,",
     "swizzle(ROTATE,0,"},
    {"gfx942", "readlane of lane 63 reads lane 31",
     R"((v_readlane_b32 s\d+, v\d+), 63\n)", "$1, 31\n"},

    {"sm_90", "a shuffle's clamp is 15",
     R"((shfl\.sync\.(bfly|down|idx)\.b32[^\n]*, )31(, [^,\n]*;))", "$0115$3"},
    {"sm_90", "an upward shuffle with a flag goes down",
     R"(shfl\.sync\.up(\.b32\s+%r\d+\|))", "shfl.sync.down$1"},
    {"sm_90", "segments of 8 lanes are of 16", R"((shfl\.sync\.[^\n]*, )6175,)",
     "$014127,"},
    {"sm_90", "vote.uni becomes vote.all", R"(vote\.sync\.uni)",
     "vote.sync.all"},
    {"sm_90", "redux.min under divergence loses its sign",
     R"(redux\.sync\.min\.s32(\s+%r\d+, %r\d+, %r\d+;))",
     "redux.sync.min.u32$1"},
    {"sm_90", "match.any of 64 bits becomes match.all",
     R"(match\.any\.sync\.b64)", "match.all.sync.b64"},
    {"sm_90", "lanemask_ge leaves out its own lane", "%lanemask_ge",
     "%lanemask_gt"},

    {"spirv-w64", "a ballot's upper word repeats the lower",
     R"((OpCompositeExtract %uint %\d+) 1\n)", "$1 0\n"},
    {"spirv-w64", "an exclusive bit count is inclusive",
     R"((BallotBitCount %uint %\w+) ExclusiveScan)", "$1 InclusiveScan"},
    {"spirv-w64", "FindMSB becomes FindLSB", "BallotFindMSB", "BallotFindLSB"},
    {"spirv-w64", "a shuffle of doubles goes up instead of down",
     "ShuffleDown %double", "ShuffleUp %double"},
    {"spirv-w64", "an 8-bit minimum loses its sign", "NonUniformSMin %uchar",
     "NonUniformUMin %uchar"},
    {"spirv-w64", "a rotation loses its cluster size",
     R"((RotateKHR %\w+ %\w+ %\w+ %\w+) %\w+)", "$1"},
};

llvm::ArrayRef<Fault> allFaults() { return faults; }

} // namespace lanefuzz::bench
