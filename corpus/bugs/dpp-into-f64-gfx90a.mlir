// This must compile. The move is fused into a conversion to f64, which on
// gfx90a takes no DPP control but row_newbcast.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 674200 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20", "21"],
    seen_on = ["gfx90a"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-62ba33"],
    triggers = [["dpp", "dpp into operand 0 of sitofp"]]}
} {
  func.func @seed2021_program170(%arg0: i32) -> f64 {
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = arith.sitofp %0 : i32 to f64
    return %1 : f64
  }
}
