// A shuffle of width 64 reaches every lane. convert-gpu-to-rocdl emits one
// ds_bpermute, which on gfx10 and gfx11 stays within its half of the wave.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 983354 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl keeps a wave64 shuffle within each half on gfx10 and gfx11",
    in_mlir = true,
    miscompile = ["19+"],
    needs = [["wave64", "shuffle"], ["wave64", "subgroup_reduce"], ["wave64", "rotate"]],
    emits = "ds_bpermute",
    passes_without = ["shuffle", "subgroup_reduce", "rotate"],
    triggers = [["shuffle"]],
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1151-w64"]}
} {
  func.func @rocdl_shuffle_half_wave(%arg0: i32, %arg1: i32 {lanefuzz.values = dense<[38, 36, 51, 55, 52, 61, 55, 11, 36, 42, 23, 5, 51, 14, 56, 29, 7, 19, 55, 13, 11, 28, 3, 34, 47, 34, 13, 1, 23, 0, 58, 16, 22, 1, 40, 4, 37, 21, 28, 5, 43, 39, 27, 40, 20, 48, 33, 38, 39, 47, 35, 8, 47, 46, 20, 22, 30, 63, 17, 5, 18, 51, 26, 38]> : tensor<64xi32>}) -> i32 {
    %c64_i32 = arith.constant 64 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %arg1, %c64_i32 : i32
    return %shuffleResult : i32
  }
}
