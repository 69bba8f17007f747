// The rotation runs with all lanes. control-flow-sink takes gpu.rotate for pure
// and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 49681 : i64, target = "spirv-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["spirv-w128", "spirv-w32", "spirv-w4", "spirv-w64"],
    signature_version = 3,
    signatures = ["miscompile-mlir-rotate-divergence-4b3cb0"],
    triggers = [["pass control-flow-sink", "rotate", "rotate used in a deeper region"]]}
} {
  func.func @seed1_program251(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %rotateResult, %valid = gpu.rotate %arg1, 19, 64 : i32
    %0 = scf.if %arg0 -> (i32) {
      scf.yield %rotateResult : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0 : i32
  }
}
