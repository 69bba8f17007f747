// The bug of wqm-vote-inactive-lanes.ll, as functions in MLIR show it. A lane
// that has left the loop still votes.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 255565 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "wqm.vote counts lanes that are not active",
    miscompile = ["19", "22", "23", "24+"],
    needs = [["wqm_vote", "branch"], ["wqm_vote", "loop"]],
    passes_without = ["wqm_vote"],
    triggers = [["wqm_vote", "wqm_vote in a loop"], ["wqm_vote", "wqm_vote in a branch"]],
    seen_on = ["gfx90a", "gfx942", "gfx1030", "gfx1100"]}
} {
  func.func @wqm_vote_inactive_lanes(%arg0: i1 {lanefuzz.values = dense<[false, false, false, false, true, false, false, true, false, true, false, false, false, true, true, false, false, false, false, false, true, true, false, true, true, true, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, true, false, false, false, false, true, false, true, true, false, true, true, false, false]> : tensor<64xi1>}, %arg1: i32 {lanefuzz.values = dense<[0, 1, 2, 2, 2, 1, 2, 2, 2, 3, 0, 0, 3, 1, 1, 2, 2, 2, 1, 1, 3, 3, 3, 3, 3, 3, 2, 3, 0, 2, 0, 0, 2, 3, 2, 0, 0, 0, 1, 2, 1, 2, 2, 0, 1, 1, 3, 1, 2, 2, 1, 0, 0, 2, 1, 2, 0, 3, 3, 0, 1, 3, 1, 2]> : tensor<64xi32>}, %arg2: i1 {lanefuzz.values = dense<[false, true, false, false, true, false, true, false, false, false, false, true, false, false, false, false, false, false, false, true, true, false, true, false, true, false, true, false, true, false, false, false, true, true, true, false, true, true, true, false, true, true, false, false, false, true, true, false, true, true, false, true, true, false, true, false, true, false, true, false, false, false, false, true]> : tensor<64xi1>}) -> i1 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg3 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg4 = %arg2) -> (i1)  : i32 {
      %1 = llvm.call_intrinsic "llvm.amdgcn.wqm.vote"(%arg0) : (i1) -> i1
      scf.yield %1 : i1
    }
    return %0 : i1
  }
}
