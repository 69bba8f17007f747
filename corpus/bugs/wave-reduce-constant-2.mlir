// Every lane adds -1, so the sum is -64. Once the operand has become a
// constant, LLVM folds the sum to -1.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 768710 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-early-cse-wave_reduce-ee2e4d"],
    triggers = [["wave_reduce"]]}
} {
  func.func @seed1_program470(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %0 = arith.muli %arg0, %c0_i32 : i32
    %1 = arith.cmpi eq, %0, %c0_i32_0 : i32
    %2 = arith.extsi %1 : i1 to i32
    %c0_i32_1 = arith.constant 0 : i32
    %3 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%2, %c0_i32_1) : (i32, i32) -> i32
    return %3 : i32
  }
}
