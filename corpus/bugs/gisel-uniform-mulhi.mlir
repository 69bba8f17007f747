// The high half of a uniform 128-bit product. GlobalISel builds a G_UADDE with
// an operand that is no register.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 451229 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel legalizes an i128 product to a G_UADDE with a null register",
    link = "https://github.com/llvm/llvm-project/pull/215356",
    "invalid-output" = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    needs = [["GlobalISel", "mului_extended"], ["GlobalISel", "mulsi_extended"]],
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_uniform_mulhi(%arg0: i64 {lanefuzz.uniform}, %arg1: i64 {lanefuzz.uniform}) -> i64 {
    %low, %high = arith.mului_extended %arg0, %arg1 : i64
    return %high : i64
  }
}
