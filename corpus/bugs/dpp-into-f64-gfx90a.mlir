// This must compile. The move is fused into a conversion to f64, which on
// gfx90a takes no DPP control but row_newbcast.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 674200 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "gcn-dpp-combine fuses a move into a conversion to f64, illegal on gfx90a",
    "invalid-output" = ["20", "21"],
    agree = ["22+"],
    unsupported = ["19"],
    triggers = [["dpp", "dpp into operand 0 of sitofp"]],
    seen_on = ["gfx90a"]}
} {
  func.func @dpp_into_f64_gfx90a(%arg0: i32) -> f64 {
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = arith.sitofp %0 : i32 to f64
    return %1 : f64
  }
}
