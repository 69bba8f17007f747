// As dot4-chain, for a signed product. The sum of its two halves becomes a
// wrong v_dot4.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 633647 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1100-w64"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-mulsi_extended-c6c0d4"],
    triggers = [["mulsi_extended", "mulsi_extended  with its second result", "mulsi_extended into operand 0 of addi", "mulsi_extended into operand 1 of addi"]]}
} {
  func.func @seed20261226_program7055(%arg0: i8) -> i8 {
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i8
    %0 = arith.addi %high, %low : i8
    return %0 : i8
  }
}
