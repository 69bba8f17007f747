// The two results move different operands. machine-cse takes the fused
// instructions for commuted forms of one, and merges them.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 297492 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx90a"],
    signature_version = 3,
    signatures = ["miscompile-machine-cse-dpp-0dfe3e", "miscompile-machine-common-subexpression-elimination-dpp-8b2a6d"],
    triggers = [["GlobalISel", "dpp", "dpp into operand 0 of xori", "row llvm.amdgcn.update.dpp wave_shr"]]}
} {
  func.func @seed1002_program1201(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c312_i32 = arith.constant 312 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg1, %arg0, %c312_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i32, i1) -> i32
    %thread_id_x = gpu.thread_id  x
    %1 = arith.index_castui %thread_id_x : index to i32
    %2 = arith.xori %0, %1 : i32
    %thread_id_x_1 = gpu.thread_id  x
    %3 = arith.index_cast %thread_id_x_1 : index to i32
    %4 = amdgpu.dpp %arg1 %3  wave_shr {bound_ctrl = true} : i32
    %5 = arith.xori %arg0, %4 : i32
    return %2, %5 : i32, i32
  }
}
