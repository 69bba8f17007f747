// Each lane gives the value of its own arm. Both values are uniform, so
// GlobalISel keeps the phi in an SGPR, and all lanes get the same one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 643183 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel keeps a divergent phi of uniform values in an SGPR",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [
      ["GlobalISel", "if that a uniform value leaves"],
      ["GlobalISel", "for that a uniform value leaves"],
      ["GlobalISel", "while that a uniform value leaves"]],
    passes_with = {isel = "dag"},
    triggers = [
      ["GlobalISel", "if", "if that a uniform value leaves"],
      ["GlobalISel", "for", "for that a uniform value leaves"],
      ["GlobalISel", "while", "while that a uniform value leaves"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @gisel_divergent_phi(%arg0: i32 {lanefuzz.uniform}, %arg1: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.if %arg1 -> (i32) {
      scf.yield %c1_i32 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
