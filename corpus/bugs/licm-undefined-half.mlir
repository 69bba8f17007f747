// This must compile. A fused move leaves half of an i64 as a register without
// a definition, and machine LICM asks where it is defined.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 233688 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "early-machinelicm segfaults on half of an i64 that a fused move left undefined",
    link = "https://github.com/llvm/llvm-project/issues/100115",
    crash = ["19"],
    agree = ["20+"],
    triggers = [["dpp", "dpp in a loop"]],
    seen_on = ["gfx1100"]}
} {
  func.func @licm_undefined_half(%arg0: i32, %arg1: i64) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %c1_i32 = arith.constant 1 : i32
    %c3_i32 = arith.constant 3 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.andi %arg0, %c3_i32 : i32
    %1 = scf.for %arg2 = %c0_i32 to %0 step %c1_i32 iter_args(%arg3 = %c0_i64) -> (i64)  : i32 {
      %c0_i32_0 = arith.constant 0 : i32
      %c15_i32 = arith.constant 15 : i32
      %c15_i32_1 = arith.constant 15 : i32
      %false = arith.constant false
      %2 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%c0_i64, %arg1, %c0_i32_0, %c15_i32, %c15_i32_1, %false) : (i64, i64, i32, i32, i32, i1) -> i64
      %3 = arith.bitcast %2 : i64 to f64
      %4 = arith.bitcast %3 : f64 to i64
      %5 = arith.addi %arg3, %4 : i64
      scf.yield %5 : i64
    }
    return %1 : i64
  }
}
