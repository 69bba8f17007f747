// The move is sunk into the branch. Whether that shows depends on what DPP on
// gfx9 reads from an inactive lane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 536149 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    seen_on = ["gfx90a", "gfx942", "gfx950"],
    signature_version = 3,
    signatures = ["spec-gap-mlir-dpp-divergence-571462"],
    "spec-gap" = ["21", "22+"],
    triggers = [["dpp", "dpp in a loop", "pass loop-invariant-code-motion"], ["dpp", "dpp used in a deeper region", "pass control-flow-sink"], ["dpp", "if", "if with a result", "pass cse", "row amdgpu.dpp wave_ror"]]}
} {
  func.func @seed1_program83(%arg0: i32, %arg1: i32, %arg2: i1) -> i32 {
    %0 = amdgpu.dpp %arg0 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = scf.if %arg2 -> (i32) {
      scf.yield %0 : i32
    } else {
      scf.yield %arg1 : i32
    }
    return %1 : i32
  }
}
