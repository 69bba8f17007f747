// The swap must run with all lanes on. It is marked free of effects, and is
// sunk into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 645587 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx950"],
    signature_version = 3,
    signatures = ["miscompile-mlir-permlane_swap-divergence-455f05"],
    triggers = [["pass control-flow-sink", "permlane_swap", "permlane_swap used in a deeper region"]]}
} {
  func.func @seed1001_program2597(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %0 = amdgpu.permlane_swap %arg0 16 : i32
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %0 : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %1 : i32
  }
}
