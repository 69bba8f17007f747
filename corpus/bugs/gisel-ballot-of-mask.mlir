// A ballot has zeros for the lanes that are off. GlobalISel passes the mask
// through as it is.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 470 : i64, target = "gfx1030", threads = 31 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19"],
    seen_on = ["gfx1030"],
    signature_version = 3,
    signatures = ["miscompile-globalisel-inverse_ballot-8ec3a5"],
    triggers = [["GlobalISel", "inverse_ballot", "inverse_ballot into operand 0 of ballot"]]}
} {
  func.func @seed1019_program89(%arg0: i32 {lanefuzz.uniform}) -> i32 {
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%arg0) : (i32) -> i1
    %1 = rocdl.ballot %0 : i32
    return %1 : i32
  }
}
