// This shuffle is legal in any wave64. convert-gpu-to-rocdl makes it a permlane
// swap, which the target lacks, and llc cannot select it. Before LLVM 22 the
// case shows rocdl-shuffle-half-wave instead.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 60711 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl lowers gpu.shuffle xor to a permlane swap that RDNA lacks",
    link = "https://github.com/llvm/llvm-project/pull/220104",
    in_mlir = true,
    miscompile = ["19", "20", "21"],
    crash = ["22+"],
    needs = [["shuffle xor"], ["subgroup_reduce"]]}
} {
  func.func @rocdl_shuffle_swap(%arg0: i32) -> i32 {
    %c64_i32 = arith.constant 64 : i32
    %c32_i32 = arith.constant 32 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c32_i32, %c64_i32 : i32
    return %shuffleResult : i32
  }
}
