// The result is the count of bits plus the constant plus the first argument.
// instcombine drops the call, and leaves the first argument.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 28067 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "instcombine: mbcnt with a large constant addend becomes poison",
    miscompile = ["23+"],
    agree = ["19", "20", "21", "22"],
    needs = [["mbcnt_lo"], ["mbcnt_hi"]],
    passes_without = ["mbcnt_lo", "mbcnt_hi"]}
} {
  func.func @mbcnt_range(%arg0: i32, %arg1: i32) -> i32 {
    %c211628687_i32 = arith.constant 211628687 : i32
    %0 = rocdl.mbcnt.lo %arg1, %c211628687_i32 : (i32, i32) -> i32
    %1 = arith.addi %0, %arg0 : i32
    return %1 : i32
  }
}
