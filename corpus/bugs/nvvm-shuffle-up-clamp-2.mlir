// With the offset 0, lane 0 is its own valid source. convert-gpu-to-nvvm gives
// shfl.sync.up the clamp 31, so `valid` is false.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 884173 : i64, target = "sm_90", threads = 1 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["sm_80", "sm_90"],
    signature_version = 3,
    signatures = ["miscompile-convert-gpu-to-nvvm-shuffle-up-flag-1ea3a9"],
    triggers = [["row gpu.shuffle up", "shuffle", "shuffle up with its second result"], ["shuffle", "shuffle in a branch"]]}
} {
  func.func @seed1_program538(%arg0: i32 {lanefuzz.values = dense<0> : tensor<1xi32>}, %arg1: i32) -> i1 {
    %c1_i32 = arith.constant 1 : i32
    %shuffleResult, %valid = gpu.shuffle  up %arg1, %arg0, %c1_i32 : i32
    return %valid : i1
  }
}
