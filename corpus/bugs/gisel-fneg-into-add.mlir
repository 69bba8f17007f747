// The product flips the sign bit ahead of the integer add. GlobalISel folds
// that into a NEG modifier of v_add_nc_u16, which only floats can take.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 105584 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel folds an f16 negation into a NEG modifier of an integer add",
    "invalid-output" = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["GlobalISel", "mulf"], ["GlobalISel", "subf"]],
    passes_with = {isel = "dag"},
    triggers = [["GlobalISel", "mulf", "mulf into operand 0 of bitcast"]],
    seen_on = ["gfx1100"]}
} {
  func.func @gisel_fneg_into_add(%arg0: f16, %arg1: i16) -> i16 {
    %c-1_i32 = arith.constant -1 : i32
    %0 = arith.sitofp %c-1_i32 : i32 to f16
    %1 = arith.mulf %arg0, %0 : f16
    %2 = arith.bitcast %1 : f16 to i16
    %3 = arith.addi %arg1, %2 : i16
    return %3 : i16
  }
}
