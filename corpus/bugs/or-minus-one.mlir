// The high word of the result is all ones. si-fold-operands folds the `or` of
// that word with -1 to the word itself.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-ori-4086b0", "miscompile-si-fold-operands-ori-c6362b"],
    triggers = [["GlobalISel", "ori"]]}
} {
  func.func @f(%arg0: i64) -> i64 {
    %c-7_i64 = arith.constant -7 : i64
    %0 = arith.ori %arg0, %c-7_i64 : i64
    return %0 : i64
  }
}
