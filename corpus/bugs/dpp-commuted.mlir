// DPP moves the constant, and the argument stays in its lane. si-fold-operands
// commutes the fused add, so DPP moves the argument.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 360140 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx1201", "gfx1201-w64"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-dpp-a3197b", "miscompile-si-fold-operands-dpp-04d4ab"],
    triggers = [["dpp", "dpp into operand 0 of addi", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of addui_extended", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of sadd_sat", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of subf", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of trunci", "dpp of a uniform value"], ["dpp", "dpp into operand 0 of uadd_sat", "dpp of a uniform value"], ["dpp", "dpp into operand 1 of addi", "dpp of a uniform value"], ["dpp", "dpp into operand 1 of addui_extended", "dpp of a uniform value"], ["dpp", "dpp into operand 1 of maximumf"], ["dpp", "dpp into operand 1 of mulf"], ["dpp", "dpp into operand 1 of sadd_sat", "dpp of a uniform value"], ["dpp", "dpp into operand 1 of xori", "dpp of a uniform value"]]}
} {
  func.func @seed1_program312(%arg0: i32) -> i32 {
    %c41_i32 = arith.constant 41 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %c41_i32  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = llvm.intr.uadd.sat(%0, %arg0) : (i32, i32) -> i32
    return %1 : i32
  }
}
