// The loop never runs, so every lane adds the constant. Once the loop is gone,
// LLVM folds the sum to that constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 115722 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx950"],
    signature_version = 3,
    signatures = ["miscompile-llvm-wave_reduce-divergence-2995b7"],
    triggers = [["for", "for with a result", "wave_reduce"]]}
} {
  func.func @seed1002_program2155(%arg0: vector<4xi8>, %arg1: i32) -> i32 {
    %cst = arith.constant dense<-92> : vector<4xi8>
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.for %arg2 = %arg1 to %arg1 step %c1_i32 iter_args(%arg3 = %cst) -> (vector<4xi8>)  : i32 {
      scf.yield %arg0 : vector<4xi8>
    }
    %1 = llvm.bitcast %0 : vector<4xi8> to i32
    %c0_i32 = arith.constant 0 : i32
    %2 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%1, %c0_i32) : (i32, i32) -> i32
    return %2 : i32
  }
}
