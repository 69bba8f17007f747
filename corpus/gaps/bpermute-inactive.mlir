// ds_bpermute reads a lane that did not take the branch. The ISA gives 0, and
// LLVM folds as if the lane were active.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 350785 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "LLVM folds ds_bpermute from an inactive lane as if that lane were active",
    "spec-gap" = ["21+"],
    agree = ["19", "20"],
    needs = [["ds_bpermute"]],
    passes_with = {opt = 0},
    triggers = [
      ["ds_bpermute", "ds_bpermute in a branch"],
      ["ds_bpermute", "ds_bpermute in a loop"]],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"]}
} {
  func.func @bpermute_inactive(%arg0: i32, %arg1: i1, %arg2: i32 {lanefuzz.uniform}) -> i32 {
    %0 = scf.if %arg1 -> (i32) {
      %1 = rocdl.ds_bpermute %arg2, %arg0 : (i32, i32) -> i32
      scf.yield %1 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
