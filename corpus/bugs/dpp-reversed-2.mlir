// As dpp-reversed, with the intrinsic, which LLVM 19 has too. The move is
// fused into a reversed instruction, which moves its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 607568 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a"],
    signature_version = 3,
    signatures = ["miscompile-gcn-dpp-combine-reversed-afcc20", "miscompile-gcn-dpp-combine-reversed-c8de42"],
    triggers = [["dpp", "dpp into operand 1 of shrsi"], ["dpp", "dpp into operand 1 of subi"], ["dpp", "dpp into operand 1 of usub_sat"]]}
} {
  func.func @seed1019_program54(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg0, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i1) -> i32
    %1 = arith.subi %arg1, %0 : i32
    return %1 : i32
  }
}
