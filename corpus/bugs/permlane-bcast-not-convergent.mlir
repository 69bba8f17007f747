// The permlane runs with all lanes. machine-sink moves it into the branch, where
// the lane that it reads may be off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 664955 : i64, target = "gfx1250", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "permlane.bcast and its kin are not convergent in machine code, so they are moved",
    miscompile = ["22"],
    agree = ["23+"],
    needs = [
      ["permlane_bcast", "branch"], ["permlane_bcast", "loop"],
      ["permlane_up", "branch"], ["permlane_up", "loop"],
      ["permlane_down", "branch"], ["permlane_down", "loop"],
      ["permlane_xor", "branch"], ["permlane_xor", "loop"]],
    passes_with = {opt = 0}}
} {
  func.func @permlane_bcast_not_convergent(%arg0: memref<i32>, %arg1: i1, %arg2: i32 {lanefuzz.uniform}) {
    %c1_i32 = arith.constant 1 : i32
    %c32_i32 = arith.constant 32 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane.bcast"(%arg2, %c1_i32, %c32_i32) : (i32, i32, i32) -> i32
    scf.if %arg1 {
    } else {
      memref.store %0, %arg0[] : memref<i32>
    }
    return
  }
}
