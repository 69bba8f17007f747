// The result is y minus the moved x. gcn-dpp-combine fuses the move into
// v_subrev, where DPP moves the other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 171667 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "gcn-dpp-combine fuses a move into reversed opcodes, which move the other operand",
    link = "https://github.com/llvm/llvm-project/pull/216835",
    miscompile = ["20", "21", "22", "23"],
    agree = ["24+"],
    unsupported = ["19"],
    needs = [["dpp"], ["subgroup_reduce"]],
    emits = "v_[a-z_]*rev_[a-z0-9_]*dpp",
    passes_with = {llc_args = ["-amdgpu-dpp-combine=0"]},
    triggers = [
      ["dpp", "dpp into operand 1 of shli"],
      ["dpp", "dpp into operand 1 of shrsi"],
      ["dpp", "dpp into operand 1 of shrui"],
      ["dpp", "dpp into operand 1 of subi"],
      ["dpp", "dpp into operand 1 of usub_sat"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @dpp_reversed(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %0 = amdgpu.dpp %arg2 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) {bound_ctrl = true} : i32
    %1 = arith.subi %arg1, %0 : i32
    return %1 : i32
  }
}

// -----

// As the first case, with the intrinsic, which LLVM 19 has too. The move is
// fused into a reversed instruction, which moves its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 607568 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"]}
} {
  func.func @dpp_reversed_2(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg0, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i1) -> i32
    %1 = arith.subi %arg1, %0 : i32
    return %1 : i32
  }
}

// -----

// The same with a 16-bit v_subrev.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 397770 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22", "23"],
    agree = ["24+"],
    unsupported = ["19"]}
} {
  func.func @dpp_reversed_3(%arg0: i16, %arg1: i16, %arg2: i16) -> i16 {
    %0 = amdgpu.dpp %arg2 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) {bound_ctrl = true} : i16
    %1 = arith.subi %arg0, %0 : i16
    return %1 : i16
  }
}
