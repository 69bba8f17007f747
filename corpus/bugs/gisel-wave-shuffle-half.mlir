// Bit 5 of the index tells which half of the wave to read. GlobalISel tests
// that bit after it has multiplied the index by 4.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 522775 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel picks the half of the wave by the wrong bit of the wave.shuffle index",
    link = "https://github.com/llvm/llvm-project/pull/210661",
    miscompile = ["22", "23"],
    agree = ["24+"],
    unsupported = ["19", "20", "21"],
    needs = [["GlobalISel", "wave_shuffle", "wave64"]],
    passes_with = {isel = "dag"},
    triggers = [["GlobalISel", "wave_shuffle"]],
    seen_on = ["gfx1100-w64"]}
} {
  func.func @gisel_wave_shuffle_half(%arg0: i32, %arg1: i32 {lanefuzz.values = dense<[0, 1, 4, 9, 16, 25, 36, 49, 0, 17, 36, 57, 16, 41, 4, 33, 0, 33, 4, 41, 16, 57, 36, 17, 0, 49, 36, 25, 16, 9, 4, 1, 0, 1, 4, 9, 16, 25, 36, 49, 0, 17, 36, 57, 16, 41, 4, 33, 0, 33, 4, 41, 16, 57, 36, 17, 0, 49, 36, 25, 16, 9, 4, 1]> : tensor<64xi32>}) -> i32 {
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %arg1) : (i32, i32) -> i32
    return %0 : i32
  }
}
