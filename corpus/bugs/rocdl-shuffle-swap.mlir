// This shuffle is legal in any wave64. convert-gpu-to-rocdl makes it a permlane
// swap, which the target lacks, and llc cannot select it. Before LLVM 22 the
// case shows rocdl-shuffle-half-wave instead.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 60711 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    crash = ["22+"],
    format = 1,
    miscompile = ["19", "20", "21"],
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1201-w64"],
    signature_version = 3,
    signatures = ["crash-amdgpu-dag-dag-pattern-instruction-selection-2669a7", "miscompile-convert-gpu-to-rocdl-shuffle-xor-277d25"],
    triggers = [["shuffle"]]}
} {
  func.func @seed1_program564(%arg0: i32) -> i32 {
    %c64_i32 = arith.constant 64 : i32
    %c32_i32 = arith.constant 32 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c32_i32, %c64_i32 : i32
    return %shuffleResult : i32
  }
}
