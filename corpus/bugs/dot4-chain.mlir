// The result is the sum of the product's two bytes. SelectionDAG takes the
// shift by 8 for an add, and emits a v_dot4 that computes 2 * x * y + 8.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 237942 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-mului_extended-a45b6d"],
    triggers = [["mului_extended", "mului_extended  with its second result", "mului_extended into operand 0 of addi", "mului_extended into operand 1 of addi"]]}
} {
  func.func @seed1_program748(%arg0: i8, %arg1: i8) -> i8 {
    %low, %high = arith.mului_extended %arg1, %arg0 : i8
    %0 = arith.addi %high, %low : i8
    return %0 : i8
  }
}
