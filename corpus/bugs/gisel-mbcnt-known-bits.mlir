// The count is added to the second operand, so the sum can be any number.
// GlobalISel takes it to fit a byte.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 354975 : i64, target = "gfx1201-w64", threads = 58 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel leaves the addend out of the known bits of mbcnt",
    link = "https://github.com/llvm/llvm-project/pull/104768",
    miscompile = ["19"],
    agree = ["20", "21", "22", "24+"],
    unsupported = ["23"],
    triggers = [
      ["GlobalISel", "mbcnt_lo", "mbcnt_lo into operand 0 of addui_extended"],
      ["GlobalISel", "mbcnt_lo", "mbcnt_lo into operand 0 of sitofp"]],
    seen_on = ["gfx1030", "gfx1201-w64"]}
} {
  func.func @gisel_mbcnt_known_bits(%arg0: i32) -> f16 {
    %0 = rocdl.mbcnt.lo %arg0, %arg0 : (i32, i32) -> i32
    %1 = arith.sitofp %0 : i32 to f16
    return %1 : f16
  }
}
