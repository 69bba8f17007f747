// This must give valid machine code. The ballot that leaves the branch gets no
// register class.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 387264 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel gives no register class to a ballot that leaves a branch",
    "invalid-output" = ["19"],
    agree = ["20+"],
    triggers = [["GlobalISel", "if", "if that a uniform value leaves", "if with a result"]],
    seen_on = ["gfx1030"]}
} {
  func.func @gisel_ballot_phi_class(%arg0: i1, %arg1: i1, %arg2: i32) -> i32 {
    %0 = scf.if %arg0 -> (i32) {
      %1 = gpu.ballot %arg1 : i32
      scf.yield %1 : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0 : i32
  }
}
