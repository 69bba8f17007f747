// The shuffle runs with all lanes. control-flow-sink takes it for pure and
// moves it into the branch, where its source lanes may be off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 650854 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030", "gfx1100", "gfx1201-w64", "gfx90a", "gfx942", "sm_80", "spirv-w128", "spirv-w16", "spirv-w32", "spirv-w4", "spirv-w8"],
    signature_version = 3,
    signatures = ["miscompile-mlir-shuffle-divergence-e6e8a2"],
    triggers = [["pass control-flow-sink", "shuffle", "shuffle in a branch"], ["pass control-flow-sink", "shuffle", "shuffle used in a deeper region"]]}
} {
  func.func @seed1_program369(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %c32_i32 = arith.constant 32 : i32
    %c1_i32 = arith.constant 1 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c1_i32, %c32_i32 : i32
    %0 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %shuffleResult : i32
    }
    return %0 : i32
  }
}
