// The store gets both moved halves. The move of the low half is fused into the
// add and erased, although the store still reads it as part of the pair.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 10042 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "gcn-dpp-combine erases half of a 64-bit move that still has users",
    link = "https://github.com/llvm/llvm-project/pull/217902",
    miscompile = ["19+"],
    needs = [["dpp of 64 bits"]],
    passes_with = {llc_args = ["-amdgpu-dpp-combine=0"]}}
} {
  func.func @dpp_wide_move(%arg0: memref<1xi64>, %arg1: i64, %arg2: i64) -> i64 {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg2, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i64, i32, i32, i32, i1) -> i64
    memref.store %0, %arg0[%c0] : memref<1xi64>
    %1 = arith.addi %0, %arg1 : i64
    return %1 : i64
  }
}

// -----

// This must compile. One move gives both halves of an i64, and is fused into
// another user. It is erased, although the upper half still reads it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 157407 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20+"],
    unsupported = ["19"]}
} {
  func.func @dpp_wide_move_2(%arg0: i32, %arg1: i64, %arg2: i32, %arg3: i32) -> (i64, i32) {
    %false = arith.constant false
    %0 = rocdl.ballot %false : i64
    %1 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %2 = rocdl.update.dpp %arg2, %1 with 320, 15, 15, true : i32
    %3 = llvm.intr.fshl(%1, %arg3, %2) : (i32, i32, i32) -> i32
    %4 = amdgpu.dpp %arg1 %0  row_mirror {bound_ctrl = true} : i64
    return %4, %3 : i64, i32
  }
}
