// This must give valid machine code. The scheduler moves the unused half of a
// move of 64 bits to the end, and does not mark it dead.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 84523 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "machine-scheduler does not mark the unused half of a 64-bit move dead",
    link = "https://github.com/llvm/llvm-project/pull/215595",
    "invalid-output" = ["19"],
    agree = ["20+"],
    triggers = [["dpp", "dpp into operand 1 of dpp"]],
    seen_on = ["gfx1201-w64"]}
} {
  func.func @scheduler_dead_half(%arg0: i64, %arg1: i64, %arg2: i64) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %false = arith.constant false
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg1, %arg0, %c0_i32, %c15_i32, %c15_i32_0, %false) : (i64, i64, i32, i32, i32, i1) -> i64
    %c0_i32_1 = arith.constant 0 : i32
    %c15_i32_2 = arith.constant 15 : i32
    %c15_i32_3 = arith.constant 15 : i32
    %false_4 = arith.constant false
    %1 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg2, %0, %c0_i32_1, %c15_i32_2, %c15_i32_3, %false_4) : (i64, i64, i32, i32, i32, i1) -> i64
    %2 = arith.trunci %1 : i64 to i32
    return %2 : i32
  }
}
