// Each lane keeps the sum from its own last iteration. si-fold-operands drops
// the copy to a VGPR in the loop, so all lanes get the wave's last sum.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 847492 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "si-fold-operands reads an SGPR after a divergent loop in place of its per-lane copy",
    link = "https://github.com/llvm/llvm-project/pull/203256",
    miscompile = ["22"],
    agree = ["21", "23+"],
    unsupported = ["19", "20"],
    needs = [["loop"]]}
} {
  func.func @sgpr_leaves_loop(%arg0: i32 {lanefuzz.values = dense<[-225841525, 0, -225841525, 911322742, -225841525, -225841525, -225841525, 911322742, 911322742, -225841525, 0, 0, -225841525, -225841525, 0, -225841525, -225841525, 0, -225841525, 911322742, -225841525, 911322742, 0, 911322742, 911322742, 0, -225841525, 0, 911322742, -225841525, -225841525, -225841525, 0, 0, -225841525, 0, -225841525, -225841525, 0, -225841525, 0, -225841525, 0, -225841525, 911322742, 911322742, 0, -225841525, -225841525, -225841525, -225841525, 0, 911322742, 911322742, 0, -225841525, 0, -225841525, -225841525, 911322742, -225841525, -225841525, -225841525, -225841525]> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<-204788144> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[2, 0, 2, 3, 1, 1, 1, 3, 3, 2, 0, 0, 2, 2, 0, 1, 2, 0, 2, 3, 2, 3, 0, 3, 3, 0, 2, 0, 3, 2, 1, 2, 0, 0, 2, 0, 1, 2, 0, 2, 0, 1, 0, 1, 3, 3, 0, 1, 2, 1, 2, 0, 3, 3, 0, 2, 0, 1, 2, 3, 2, 2, 1, 2]> : tensor<64xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg3 = %c0_i32 to %arg2 step %c1_i32 iter_args(%arg4 = %arg1) -> (i32)  : i32 {
      %c0_i32_0 = arith.constant 0 : i32
      %1 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32_0) : (i32, i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}

// -----

// Each lane leaves the loop with its own count. The count is in an SGPR, which
// is read after the loop, so all lanes get the last one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 115478 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @sgpr_leaves_loop_2(%arg0: i32 {lanefuzz.values = dense<0> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<[3, 2, 5, 6, 3, 3, 5, 4, 0, 4, 5, 6, 4, 1, 1, 7, 3, 2, 0, 1, 7, 2, 6, 5, 5, 6, 1, 3, 5, 4, 4, 1, 2, 7, 3, 5, 6, 1, 0, 5, 0, 6, 7, 0, 4, 2, 7, 1, 6, 6, 3, 5, 5, 6, 2, 6, 6, 6, 6, 1, 7, 1, 5, 7]> : tensor<64xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg2 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg3 = %arg0) -> (i32)  : i32 {
      %1 = llvm.intr.usub.sat(%arg2, %arg3) : (i32, i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
