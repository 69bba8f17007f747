// wave.shuffle must compile or be refused. In wave64 it becomes
// v_permlane64_b32, which gfx1030 lacks, and branch relaxation crashes.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 351037 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG lowers wave.shuffle to v_permlane64_b32, which gfx10 lacks",
    link = "https://github.com/llvm/llvm-project/issues/185303",
    crash = ["22"],
    agree = ["23+"],
    unsupported = ["19", "20", "21"],
    needs = [["wave_shuffle", "wave64"]],
    triggers = [["wave_shuffle"]],
    seen_on = ["gfx1030-w64"]}
} {
  func.func @wave_shuffle_gfx10(%arg0: i32) -> i32 {
    %c50_i32 = arith.constant 50 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %c50_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}

// -----

// wave.shuffle must compile or be refused. In wave64 it becomes
// v_permlane64_b32, which gfx1030 lacks, and in a loop block placement crashes.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 244796 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    crash = ["22"],
    agree = ["23+"],
    unsupported = ["19", "20", "21"]}
} {
  func.func @wave_shuffle_gfx10_2(%arg0: i32, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = scf.while : () -> i32 {
      %1 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %c2_i32) : (i32, i32) -> i32
      %2 = arith.cmpi eq, %c1_i32, %arg1 : i32
      scf.condition(%2) %1 : i32
    } do {
    ^bb0(%arg2: i32):
      scf.yield
    }
    return %0 : i32
  }
}

// -----

// The same with an index that is in range.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 713311 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    crash = ["22+"],
    unsupported = ["19", "20", "21"]}
} {
  func.func @wave_shuffle_gfx10_3(%arg0: i32, %arg1: i32) -> i32 {
    %c63_i32 = arith.constant 63 : i32
    %0 = arith.andi %arg0, %c63_i32 : i32
    %1 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg1, %0) : (i32, i32) -> i32
    return %1 : i32
  }
}
