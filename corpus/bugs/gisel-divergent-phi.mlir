// Each lane gives the value of its own arm. Both values are uniform, so
// GlobalISel keeps the phi in an SGPR, and all lanes get the same one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 643183 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"],
    signature_version = 3,
    signatures = ["miscompile-globalisel-control-flow-75e79f"],
    triggers = [["GlobalISel", "O0", "for", "for with a result"], ["GlobalISel", "for", "for that a uniform value leaves"], ["GlobalISel", "if", "if with a result"], ["GlobalISel", "while", "while with a result"]]}
} {
  func.func @seed1_program198(%arg0: i32 {lanefuzz.uniform}, %arg1: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.if %arg1 -> (i32) {
      scf.yield %c1_i32 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
