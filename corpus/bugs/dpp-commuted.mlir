// DPP moves the constant, and the argument stays in its lane. si-fold-operands
// commutes the fused add, so DPP moves the argument.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 360140 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "si-fold-operands and machine-cse commute DPP instructions, so the wrong operand moves",
    link = "https://github.com/llvm/llvm-project/pull/218393",
    miscompile = ["20+"],
    unsupported = ["19"],
    needs = [["dpp of a uniform value"]],
    passes_with = {llc_args = ["-amdgpu-dpp-combine=0"]},
    triggers = [
      ["dpp", "dpp into operand 0 of addui_extended", "dpp of a uniform value"],
      ["dpp", "dpp into operand 1 of addui_extended", "dpp of a uniform value"],
      ["dpp", "dpp into operand 0 of sadd_sat", "dpp of a uniform value"],
      ["dpp", "dpp into operand 1 of sadd_sat", "dpp of a uniform value"],
      ["dpp", "dpp into operand 0 of uadd_sat", "dpp of a uniform value"],
      ["dpp", "dpp into operand 1 of uadd_sat", "dpp of a uniform value"]],
    seen_on = ["gfx1201", "gfx1201-w64"]}
} {
  func.func @dpp_commuted(%arg0: i32) -> i32 {
    %c41_i32 = arith.constant 41 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %c41_i32  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = llvm.intr.uadd.sat(%0, %arg0) : (i32, i32) -> i32
    return %1 : i32
  }
}

// -----

// DPP moves the uniform value. si-fold-operands commutes the fused add to put
// that value's SGPR in src1, which gfx1100 cannot encode with DPP.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 399823 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20", "21", "22"],
    agree = ["23+"],
    unsupported = ["19"]}
} {
  func.func @dpp_commuted_2(%arg0: i64 {lanefuzz.uniform}, %arg1: i64) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %0 = amdgpu.dpp %c0_i64 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i64
    %sum, %overflow = arith.addui_extended %0, %arg1 : i64, i1
    return %sum : i64
  }
}

// -----

// The two results move different operands. machine-cse takes the fused
// instructions for commuted forms of one, and merges them.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 297492 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20+"],
    unsupported = ["19"],
    needs = [["dpp"]]}
} {
  func.func @dpp_commuted_3(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c312_i32 = arith.constant 312 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_0 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg1, %arg0, %c312_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i32, i1) -> i32
    %thread_id_x = gpu.thread_id  x
    %1 = arith.index_castui %thread_id_x : index to i32
    %2 = arith.xori %0, %1 : i32
    %thread_id_x_1 = gpu.thread_id  x
    %3 = arith.index_cast %thread_id_x_1 : index to i32
    %4 = amdgpu.dpp %arg1 %3  wave_shr {bound_ctrl = true} : i32
    %5 = arith.xori %arg0, %4 : i32
    return %2, %5 : i32, i32
  }
}

// -----

// As the second case, with the intrinsic, which LLVM 19 has too. The fused add
// is commuted, and its src1 becomes a constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 460294 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @dpp_commuted_4(%arg0: i32) -> i1 {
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

// -----

// As the first case, with the intrinsic, which LLVM 19 has too. The fused
// instruction is commuted, so DPP moves its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 837966 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19+"],
    needs = [["dpp"]]}
} {
  func.func @dpp_commuted_5(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %c15_i32 = arith.constant 15 : i32
    %c15_i32_1 = arith.constant 15 : i32
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.update.dpp"(%arg1, %c0_i32, %c0_i32_0, %c15_i32, %c15_i32_1, %true) : (i32, i32, i32, i32, i32, i1) -> i32
    %1 = llvm.intr.sadd.sat(%0, %arg0) : (i32, i32) -> i32
    return %1 : i32
  }
}
