// The sign of an i33 is bit 0 of its high word. GlobalISel extends bit 0 of the
// low word.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 9603 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel sign-extends an i33 from the low word instead of the high word",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["GlobalISel", "odd width"]],
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_sext_high_word(%arg0: i33) -> i64 {
    %0 = arith.extsi %arg0 : i33 to i64
    return %0 : i64
  }
}
