// A 64-bit shift may read one SGPR, and SelectionDAG gives v_lshlrev_b64 two.
// LLVM 21 fails earlier: it cannot select wave.reduce.add of an i64.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 603509 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG gives v_lshlrev_b64 two SGPRs on gfx12, past the constant bus limit",
    crash = ["21"],
    "invalid-output" = ["22+"],
    unsupported = ["19", "20"],
    needs = [["O0", "fshl"], ["O0", "fshr"], ["O0", "shli"], ["O0", "shrui"], ["O0", "shrsi"]],
    triggers = [["O0", "wave_reduce", "wave_reduce into operand 0 of fshr"]],
    seen_on = ["gfx1201-w64"]}
} {
  func.func @shift64_constant_bus(%arg0: i64, %arg1: i64, %arg2: i64) -> i64 {
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i64, i32) -> i64
    %1 = llvm.intr.fshr(%0, %arg2, %arg1) : (i64, i64, i64) -> i64
    return %1 : i64
  }
}
