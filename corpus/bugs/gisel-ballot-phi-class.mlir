// This must give valid machine code. The ballot that leaves the branch gets no
// register class.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 387264 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19"],
    seen_on = ["gfx1030"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-756d9b"],
    triggers = [["GlobalISel", "if", "if that a uniform value leaves", "if with a result"]]}
} {
  func.func @seed1019_program91(%arg0: i1, %arg1: i1, %arg2: i32) -> i32 {
    %0 = scf.if %arg0 -> (i32) {
      %1 = gpu.ballot %arg1 : i32
      scf.yield %1 : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0 : i32
  }
}
