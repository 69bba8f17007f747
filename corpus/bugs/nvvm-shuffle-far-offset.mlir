// An offset of 32 or more leaves the warp, so `valid` is false.
// convert-gpu-to-nvvm passes it to shfl.sync, which keeps only its low five
// bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-nvvm wraps a shuffle offset of 32 or more and reports it valid",
    in_mlir = true,
    miscompile = ["21+"],
    "spec-gap" = ["19", "20"],
    needs = [["shuffle", "far offset"]],
    passes_without = ["shuffle"]}
} {
  func.func @nvvm_shuffle_far_offset(%arg0: i32, %arg1: i32) -> i1 {
    %c32_i32 = arith.constant 32 : i32
    %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %c32_i32 : i32
    return %valid : i1
  }
}
