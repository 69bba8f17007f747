// The shuffle runs with all lanes. control-flow-sink takes
// spirv.GroupNonUniformShuffle for pure and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 593254 : i64, target = "spirv-w4", threads = 4 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["spirv-w128", "spirv-w16", "spirv-w32", "spirv-w4", "spirv-w64", "spirv-w8"],
    signature_version = 3,
    signatures = ["miscompile-mlir-groupnonuniformshuffle-divergence-4bcc2c"],
    triggers = [["GroupNonUniformShuffle", "GroupNonUniformShuffle into operand 0 of bitcast", "if", "if with a result", "pass control-flow-sink"], ["GroupNonUniformShuffle", "GroupNonUniformShuffle used in a deeper region", "pass control-flow-sink"]]}
} {
  func.func @seed1_program206(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32 {lanefuzz.values = dense<[1, 0, 1, 1]> : tensor<4xi32>}) -> i32 {
    %0 = spirv.GroupNonUniformShuffle <Subgroup> %arg2, %arg3 : i32, i32
    %1 = scf.if %arg0 -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}
