// Each arm has a mask of its own. simplifycfg merges the two calls into one
// after the branch, where the mask is not uniform.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 554395 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "simplifycfg merges two inverse.ballot calls into one with a divergent mask",
    link = "https://github.com/llvm/llvm-project/pull/155725",
    miscompile = ["19", "20", "21"],
    agree = ["22+"],
    triggers = [["inverse_ballot", "inverse_ballot in a branch"]],
    seen_on = ["gfx1201"]}
} {
  func.func @inverse_ballot_merged(%arg0: i32 {lanefuzz.uniform}, %arg1: i1, %arg2: i32) -> i1 {
    %0 = scf.if %arg1 -> (i1) {
      %1 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%arg2) : (i32) -> i1
      scf.yield %1 : i1
    } else {
      %1 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%arg0) : (i32) -> i1
      scf.yield %1 : i1
    }
    return %0 : i1
  }
}
