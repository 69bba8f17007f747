// An offset of 32 or more leaves the warp, so `valid` is false.
// convert-gpu-to-nvvm passes it to shfl.sync, which keeps only its low five
// bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22+"],
    seen_on = ["sm_80"],
    signature_version = 3,
    signatures = ["miscompile-convert-gpu-to-nvvm-shuffle-far-offset-flag-75c2ee", "spec-gap-convert-gpu-to-nvvm-shuffle-far-offset-flag-414396"],
    "spec-gap" = ["19", "20"],
    triggers = [["row gpu.shuffle down", "shuffle", "shuffle down with its second result"]]}
} {
  func.func @f(%arg0: i32, %arg1: i32) -> i1 {
    %c32_i32 = arith.constant 32 : i32
    %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %c32_i32 : i32
    return %valid : i1
  }
}
