// A 64-bit multiply-add has no DPP form on this target. gcn-dpp-combine fuses
// the move into one all the same.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 23160 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["22+"],
    seen_on = ["gfx1100", "gfx1201", "gfx1201-w64"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-f513d8"],
    triggers = [["dpp", "dpp into operand 0 of mulsi_extended"], ["dpp", "dpp into operand 1 of mului_extended"]]}
} {
  func.func @seed1_program31(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %low, %high = arith.mulsi_extended %0, %arg0 : i32
    return %low, %high : i32, i32
  }
}
