// Each lane keeps the sum from its own last iteration. si-fold-operands drops
// the copy to a VGPR in the loop, so all lanes get the wave's last sum.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 847492 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx942"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-loop-959a6a"],
    triggers = [["if", "if with a result", "wave_reduce"], ["wave_reduce", "wave_reduce in a branch"], ["wave_reduce", "wave_reduce in a loop"]]}
} {
  func.func @seed1_program407(%arg0: i32 {lanefuzz.values = dense<[-225841525, 0, -225841525, 911322742, -225841525, -225841525, -225841525, 911322742, 911322742, -225841525, 0, 0, -225841525, -225841525, 0, -225841525, -225841525, 0, -225841525, 911322742, -225841525, 911322742, 0, 911322742, 911322742, 0, -225841525, 0, 911322742, -225841525, -225841525, -225841525, 0, 0, -225841525, 0, -225841525, -225841525, 0, -225841525, 0, -225841525, 0, -225841525, 911322742, 911322742, 0, -225841525, -225841525, -225841525, -225841525, 0, 911322742, 911322742, 0, -225841525, 0, -225841525, -225841525, 911322742, -225841525, -225841525, -225841525, -225841525]> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<-204788144> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[2, 0, 2, 3, 1, 1, 1, 3, 3, 2, 0, 0, 2, 2, 0, 1, 2, 0, 2, 3, 2, 3, 0, 3, 3, 0, 2, 0, 3, 2, 1, 2, 0, 0, 2, 0, 1, 2, 0, 2, 0, 1, 0, 1, 3, 3, 0, 1, 2, 1, 2, 0, 3, 3, 0, 2, 0, 1, 2, 3, 2, 2, 1, 2]> : tensor<64xi32>}) -> i32 {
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
