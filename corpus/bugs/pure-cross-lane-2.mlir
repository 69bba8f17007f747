// The DPP move runs with all lanes. control-flow-sink takes amdgpu.dpp for pure
// and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 923758 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx950"],
    signature_version = 3,
    signatures = ["miscompile-mlir-dpp-divergence-173061"],
    triggers = [["dpp", "dpp in a loop", "pass loop-invariant-code-motion"], ["dpp", "dpp into operand 0 of addui_extended", "if", "pass control-flow-sink"], ["dpp", "dpp into operand 0 of trunci", "if", "if with a result", "pass control-flow-sink"], ["dpp", "dpp into operand 1 of addi", "if", "if with a result", "pass cse", "row amdgpu.dpp row_half_mirror"], ["dpp", "dpp into operand 1 of select", "if", "if with a result", "pass cse", "row amdgpu.dpp row_mirror"], ["dpp", "dpp used in a deeper region", "pass control-flow-sink"], ["dpp", "if", "if with a result", "pass cse", "row amdgpu.dpp row_ror"]]}
} {
  func.func @seed1_program338(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %0 = amdgpu.dpp %arg0 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}
