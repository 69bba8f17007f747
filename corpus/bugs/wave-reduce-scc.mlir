// The branch tests the uniform argument. Its condition is in SCC when the loop
// that wave.reduce expands to overwrites that register.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 30786 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "The expansion of wave.reduce overwrites a live SCC",
    "invalid-output" = ["21+"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce"]]}
} {
  func.func @wave_reduce_scc(%arg0: i32, %arg1: i1 {lanefuzz.uniform}, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32) -> i32 {
    %iterative = arith.constant 1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %iterative) : (i32, i32) -> i32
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

// -----

// The first result is the carry of the addition. It is in SCC when the expansion
// of a uniform wave.reduce overwrites that register.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 668416 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["23+"],
    agree = ["21", "22"],
    unsupported = ["20"]}
} {
  func.func @wave_reduce_scc_2(%arg0: i32 {lanefuzz.uniform}, %arg1: i8 {lanefuzz.uniform}, %arg2: i8 {lanefuzz.uniform}) -> (i1, i32) {
    %sum, %overflow = arith.addui_extended %arg2, %arg1 : i8, i1
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i32, i32) -> i32
    return %overflow, %0 : i1, i32
  }
}
