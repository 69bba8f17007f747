// The store gets both moved halves. The move of the low half is fused into the
// add and erased, although the store still reads it as part of the pair.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 10042 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1100"],
    signature_version = 3,
    signatures = ["miscompile-gcn-dpp-combine-wide-db4f33", "miscompile-gcn-dpp-combine-wide-660d3c"],
    triggers = [["dpp", "dpp into operand 0 of addi"]]}
} {
  func.func @seed1001_program743(%arg0: memref<1xi64>, %arg1: i64, %arg2: i64) -> i64 {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg2, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i64, i32, i32, i32, i1) -> i64
    memref.store %0, %arg0[%c0] : memref<1xi64>
    %1 = arith.addi %0, %arg1 : i64
    return %1 : i64
  }
}
