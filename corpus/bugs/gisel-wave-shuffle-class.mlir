// Selected code has a class for every register. GlobalISel leaves the value
// between two wave.shuffle calls without one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 863473 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel leaves the value between two wave.shuffle calls without a register class",
    "invalid-output" = ["22"],
    agree = ["23+"],
    unsupported = ["19", "20", "21"],
    needs = [["GlobalISel", "wave_shuffle"]],
    passes_with = {isel = "dag"},
    triggers = [["GlobalISel", "wave_shuffle", "wave_shuffle into operand 0 of wave_shuffle"]],
    seen_on = ["gfx1100", "gfx90a"]}
} {
  func.func @gisel_wave_shuffle_class(%arg0: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c5_i32 = arith.constant 5 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %c5_i32) : (i32, i32) -> i32
    %1 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%0, %c1_i32) : (i32, i32) -> i32
    return %1 : i32
  }
}
