// If lane 1 takes the else arm, it gives that arm's value. Both arms share a
// VGPR, and v_writelane_b32 overwrites the lane although it is off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 948648 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "llc lets writelane to an inactive lane overwrite another value live in that lane",
    miscompile = ["19+"],
    needs = [["writelane", "branch"], ["writelane", "loop"]],
    passes_without = ["writelane"],
    triggers = [["writelane", "writelane in a branch"], ["writelane", "writelane in a loop"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @writelane_inactive(%arg0: i32 {lanefuzz.uniform}, %arg1: i32, %arg2: i1, %arg3: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.if %arg2 -> (i32) {
      %1 = llvm.call_intrinsic "llvm.amdgcn.writelane"(%arg0, %c1_i32, %arg1) : (i32, i32, i32) -> i32
      scf.yield %1 : i32
    } else {
      scf.yield %arg3 : i32
    }
    return %0 : i32
  }
}
