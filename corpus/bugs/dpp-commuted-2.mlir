// DPP moves the uniform value. si-fold-operands commutes the fused add to put
// that value's SGPR in src1, which gfx1100 cannot encode with DPP.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 399823 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20", "21", "22+"],
    seen_on = ["gfx1100", "gfx1100-w64"],
    signature_version = 3,
    signatures = ["invalid-output-llc-b8226d", "invalid-output-llvm-mc-a1671e"],
    triggers = [["dpp", "dpp into operand 0 of addui_extended", "dpp of a uniform value"]]}
} {
  func.func @seed1_program56(%arg0: i64 {lanefuzz.uniform}, %arg1: i64) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %0 = amdgpu.dpp %c0_i64 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i64
    %sum, %overflow = arith.addui_extended %0, %arg1 : i64, i1
    return %sum : i64
  }
}
