// A ballot has zeros for the lanes that are off. GlobalISel passes the mask
// through as it is.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 470 : i64, target = "gfx1030", threads = 31 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel keeps the bits of inactive lanes in a ballot",
    link = "https://github.com/llvm/llvm-project/pull/109986",
    miscompile = ["19"],
    agree = ["20+"],
    triggers = [["GlobalISel", "inverse_ballot", "inverse_ballot into operand 0 of ballot"]],
    seen_on = ["gfx1030"]}
} {
  func.func @gisel_ballot_of_mask(%arg0: i32 {lanefuzz.uniform}) -> i32 {
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%arg0) : (i32) -> i1
    %1 = rocdl.ballot %0 : i32
    return %1 : i32
  }
}
