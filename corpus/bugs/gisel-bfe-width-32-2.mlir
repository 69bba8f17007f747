// The high half of the first product is sign-extended by a v_bfe of the width
// 32, which gives 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 257729 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22+"],
    seen_on = ["gfx950"],
    signature_version = 3,
    signatures = ["miscompile-globalisel-mulsi_extended-bc53b0"],
    triggers = [["GlobalISel", "O0", "mulsi_extended", "mulsi_extended  with its second result", "mulsi_extended into operand 0 of mulsi_extended"]]}
} {
  func.func @seed1004_program4(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %low, %high = arith.mulsi_extended %arg2, %arg1 : i32
    %low_0, %high_1 = arith.mulsi_extended %high, %arg0 : i32
    return %high_1 : i32
  }
}
