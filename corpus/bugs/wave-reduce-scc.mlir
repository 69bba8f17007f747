// The branch tests the uniform argument. Its condition is in SCC when the loop
// that wave.reduce expands to overwrites that register.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 30786 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["21", "22+"],
    seen_on = ["gfx1030-w64", "gfx90a"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-e6905f"],
    triggers = [["if", "if with a result", "wave_reduce", "wave_reduce into operand 0 of addi"], ["wave_reduce", "wave_reduce in a loop"]]}
} {
  func.func @seed1_program429(%arg0: i32, %arg1: i1 {lanefuzz.uniform}, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i32, i32) -> i32
    %1 = arith.addi %0, %arg4 : i32
    %2 = scf.if %arg1 -> (i32) {
      %3 = amdgpu.dpp %arg5 %1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
      scf.yield %3 : i32
    } else {
      %3 = arith.addi %arg2, %arg3 : i32
      scf.yield %3 : i32
    }
    return %2 : i32
  }
}
