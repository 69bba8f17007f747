// On gfx1100, src1 of a DPP instruction must be a VGPR. gcn-dpp-combine fuses
// the move into a v_bfe_i32 whose src1 is a constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 723563 : i64, target = "gfx1100", threads = 29 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "gcn-dpp-combine makes a DPP instruction with a constant src1, illegal on gfx1100",
    link = "https://github.com/llvm/llvm-project/pull/201494",
    "invalid-output" = ["22"],
    agree = ["20", "21", "23+"],
    unsupported = ["19"],
    needs = [["dpp"]],
    passes_with = {llc_args = ["-amdgpu-dpp-combine=0"]},
    triggers = [["dpp", "dpp into operand 0 of ctpop"], ["dpp", "dpp into operand 0 of extsi"]],
    seen_on = ["gfx1100", "gfx1100-w64"]}
} {
  func.func @dpp_src1_constant(%arg0: i8) -> i32 {
    %c0_i8 = arith.constant 0 : i8
    %0 = amdgpu.dpp %c0_i8 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i8
    %1 = arith.extsi %0 : i8 to i32
    return %1 : i32
  }
}

// -----

// The same with an SGPR as the second source, which gfx1100 does not allow either.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 990489 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["22"],
    agree = ["20", "21", "23+"],
    unsupported = ["19"]}
} {
  func.func @dpp_src1_constant_2(%arg0: i64 {lanefuzz.uniform}, %arg1: i64) -> i64 {
    %0 = amdgpu.dpp %arg1 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) {bound_ctrl = true} : i64
    %1 = llvm.intr.usub.sat(%arg0, %0) : (i64, i64) -> i64
    return %1 : i64
  }
}
