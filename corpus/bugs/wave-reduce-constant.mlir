// The sum is the constant times the number of active lanes. LLVM's constant
// folder gives the constant itself.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 723954 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "Constant folding turns wave.reduce.add of a constant into that constant",
    link = "https://github.com/llvm/llvm-project/pull/193142",
    miscompile = ["22"],
    agree = ["21", "23+"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce of a uniform value"]],
    passes_with = {opt = 0},
    triggers = [["wave_reduce", "wave_reduce of a uniform value"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @wave_reduce_constant() -> i32 {
    %c-328713187_i32 = arith.constant -328713187 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%c-328713187_i32, %c0_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}

// -----

// Every lane adds -1, so the sum is -64. Once the operand has become a
// constant, LLVM folds the sum to -1.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 768710 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22"],
    agree = ["21", "23+"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce"]]}
} {
  func.func @wave_reduce_constant_2(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %0 = arith.muli %arg0, %c0_i32 : i32
    %1 = arith.cmpi eq, %0, %c0_i32_0 : i32
    %2 = arith.extsi %1 : i1 to i32
    %c0_i32_1 = arith.constant 0 : i32
    %3 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%2, %c0_i32_1) : (i32, i32) -> i32
    return %3 : i32
  }
}

// -----

// The loop never runs, so every lane adds the constant. Once the loop is gone,
// LLVM folds the sum to that constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 115722 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22"],
    agree = ["21", "23+"],
    unsupported = ["20"],
    needs = [["wave_reduce", "loop"]]}
} {
  func.func @wave_reduce_constant_3(%arg0: vector<4xi8>, %arg1: i32) -> i32 {
    %cst = arith.constant dense<-92> : vector<4xi8>
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.for %arg2 = %arg1 to %arg1 step %c1_i32 iter_args(%arg3 = %cst) -> (vector<4xi8>)  : i32 {
      scf.yield %arg0 : vector<4xi8>
    }
    %1 = llvm.bitcast %0 : vector<4xi8> to i32
    %c0_i32 = arith.constant 0 : i32
    %2 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%1, %c0_i32) : (i32, i32) -> i32
    return %2 : i32
  }
}

// -----

// The operand is a constant only once the condition of the branch is known.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 600416 : i64, target = "gfx1151", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22"],
    agree = ["21", "23+"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce", "branch"], ["wave_reduce", "loop"]]}
} {
  func.func @wave_reduce_constant_4(%arg0: i1, %arg1: memref<i32>) {
    scf.if %arg0 {
      %0 = arith.extui %arg0 : i1 to i32
      %c0_i32 = arith.constant 0 : i32
      %1 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%0, %c0_i32) : (i32, i32) -> i32
      memref.store %1, %arg1[] : memref<i32>
    }
    return
  }
}
