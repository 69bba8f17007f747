// As dpp-commuted-2, with the intrinsic, which LLVM 19 has too. The fused add
// is commuted, and its src1 becomes a constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 460294 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22+"],
    seen_on = ["gfx1100-w64"],
    signature_version = 3,
    signatures = ["invalid-output-llvm-mc-227a48", "invalid-output-llc-0d4595"],
    triggers = [["dpp", "dpp into operand 1 of addui_extended", "dpp of a uniform value"]]}
} {
  func.func @seed1019_program6(%arg0: i32) -> i1 {
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_1 = arith.constant 15 : i32
    %false = arith.constant false
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%c0_i32, %c-1_i32, %c0_i32_0, %c15_i32, %c15_i32_1, %false) : (i32, i32, i32, i32, i32, i1) -> i32
    %sum, %overflow = arith.addui_extended %arg0, %0 : i32, i1
    return %overflow : i1
  }
}
