// The permlane runs with all lanes. v_permlane16_var_b32 is not marked
// convergent, and machine-sink moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 244931 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1201", "gfx1201-w64"],
    signature_version = 3,
    signatures = ["miscompile-llvm-permlane16_var-divergence-7bde25"],
    triggers = [["if", "if with a result", "permlane16_var", "permlane16_var into operand 0 of addi"], ["permlane16_var", "permlane16_var in a loop"], ["permlane16_var", "permlane16_var used in a deeper region"]]}
} {
  func.func @seed1_program146(%arg0: i32, %arg1: memref<4xi32>, %arg2: i32, %arg3: i32, %arg4: i1) {
    %c2 = arith.constant 2 : index
    %false = arith.constant false
    %false_0 = arith.constant false
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane16.var"(%arg2, %arg3, %arg0, %false, %false_0) : (i32, i32, i32, i1, i1) -> i32
    scf.if %arg4 {
      memref.store %0, %arg1[%c2] : memref<4xi32>
    }
    return
  }
}
