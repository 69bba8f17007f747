// This must compile. One move gives both halves of an i64, and is fused into
// another user. It is erased, although the upper half still reads it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 157407 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20", "21", "22+"],
    seen_on = ["gfx1100-w64"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-6e1d88"],
    triggers = [["ballot", "ballot into operand 1 of dpp", "ballot of a uniform value"]]}
} {
  func.func @seed1003_program627(%arg0: i32, %arg1: i64, %arg2: i32, %arg3: i32) -> (i64, i32) {
    %false = arith.constant false
    %0 = rocdl.ballot %false : i64
    %1 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %2 = rocdl.update.dpp %arg2, %1 with 320, 15, 15, true : i32
    %3 = llvm.intr.fshl(%1, %arg3, %2) : (i32, i32, i32) -> i32
    %4 = amdgpu.dpp %arg1 %0  row_mirror {bound_ctrl = true} : i64
    return %4, %3 : i64, i32
  }
}
