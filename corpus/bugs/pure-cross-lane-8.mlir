// The shuffle must run with all lanes on. It is marked free of effects, and is
// sunk into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 891052 : i64, target = "spirv-w8", threads = 8 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["spirv-w8"],
    signature_version = 3,
    signatures = ["miscompile-mlir-groupnonuniformshufflexor-divergence-48fbe1"],
    triggers = [["GroupNonUniformShuffleXor", "GroupNonUniformShuffleXor used in a deeper region", "pass control-flow-sink"]]}
} {
  func.func @seed1001_program2446(%arg0: memref<i32>, %arg1: i32 {lanefuzz.values = dense<[0, 1, 2, 3, 4, 5, 6, 7]> : tensor<8xi32>}, %arg2: i32, %arg3: i1) {
    %0 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg2, %arg1 : i32, i32
    scf.if %arg3 {
      memref.store %0, %arg0[] : memref<i32>
    }
    return
  }
}
