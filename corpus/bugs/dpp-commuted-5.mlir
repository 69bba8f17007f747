// As dpp-commuted, with the intrinsic, which LLVM 19 has too. The fused
// instruction is commuted, so DPP moves its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 837966 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1201", "gfx1201-w64"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-dpp-04d4ab", "miscompile-si-fold-operands-dpp-a3197b"],
    triggers = [["dpp", "dpp into operand 0 of sadd_sat", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of uadd_sat", "dpp of a uniform value"]]}
} {
  func.func @seed2019_program46(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_1 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg1, %c0_i32, %c0_i32_0, %c15_i32, %c15_i32_1, %true) : (i32, i32, i32, i32, i32, i1) -> i32
    %1 = llvm.intr.sadd.sat(%0, %arg0) : (i32, i32) -> i32
    return %1 : i32
  }
}
