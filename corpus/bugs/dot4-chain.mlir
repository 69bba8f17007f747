// The result is the sum of the product's two bytes. SelectionDAG takes the
// shift by 8 for an add, and emits a v_dot4 that computes 2 * x * y + 8.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 237942 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG turns the sum of both halves of an i8 product into a wrong v_dot4",
    link = "https://github.com/llvm/llvm-project/pull/198412",
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    needs = [["mulsi_extended of 8 bits"], ["mului_extended of 8 bits"]],
    emits = "v_dot4",
    triggers = [
      ["mului_extended", "mului_extended  with its second result", "mului_extended into operand 0 of addi", "mului_extended into operand 1 of addi"]],
    seen_on = ["gfx1030-w64"]}
} {
  func.func @dot4_chain(%arg0: i8, %arg1: i8) -> i8 {
    %low, %high = arith.mului_extended %arg1, %arg0 : i8
    %0 = arith.addi %high, %low : i8
    return %0 : i8
  }
}

// -----

// As dot4-chain, for a signed product. The sum of its two halves becomes a
// wrong v_dot4.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 633647 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    triggers = [
      ["mulsi_extended", "mulsi_extended  with its second result", "mulsi_extended into operand 0 of addi", "mulsi_extended into operand 1 of addi"]],
    seen_on = ["gfx1100-w64"]}
} {
  func.func @dot4_chain_2(%arg0: i8) -> i8 {
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i8
    %0 = arith.addi %high, %low : i8
    return %0 : i8
  }
}
