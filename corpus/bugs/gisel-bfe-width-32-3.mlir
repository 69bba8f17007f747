// The high half of the product is sign-extended by a v_bfe of the width 32,
// which gives 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 437103 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22+"],
    seen_on = ["gfx1201"],
    signature_version = 3,
    signatures = ["miscompile-globalisel-mului_extended-379b18"],
    triggers = [["GlobalISel", "O0", "mului_extended", "mului_extended  with its second result", "mului_extended into operand 0 of extsi"]]}
} {
  func.func @seed1004_program731(%arg0: i32) -> i64 {
    %low, %high = arith.mului_extended %arg0, %arg0 : i32
    %0 = arith.extsi %high : i32 to i64
    return %0 : i64
  }
}
