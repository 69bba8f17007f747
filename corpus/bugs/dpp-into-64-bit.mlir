// A 64-bit multiply-add has no DPP form on this target. gcn-dpp-combine fuses
// the move into one all the same.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 23160 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "gcn-dpp-combine fuses a move into a 64-bit multiply-add that has no DPP form",
    link = "https://github.com/llvm/llvm-project/pull/222216",
    "invalid-output" = ["22+"],
    agree = ["20", "21"],
    unsupported = ["19"],
    needs = [["dpp"]],
    passes_with = {llc_args = ["-amdgpu-dpp-combine=0"]},
    triggers = [
      ["dpp", "dpp into operand 0 of mulsi_extended"],
      ["dpp", "dpp into operand 1 of mului_extended"]],
    seen_on = ["gfx1100", "gfx1201", "gfx1201-w64"]}
} {
  func.func @dpp_into_64_bit(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %low, %high = arith.mulsi_extended %0, %arg0 : i32
    return %low, %high : i32, i32
  }
}
