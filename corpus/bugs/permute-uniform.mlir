// With uniform operands, ds.permute gives the value to one lane and 0 to the
// rest. LLVM takes the result for uniform, and the whole wave branches one way.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 640576 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "Uniformity analysis takes ds.permute of uniform operands for uniform",
    miscompile = ["19+"],
    needs = [["ds_permute of a uniform value"]],
    passes_without = ["ds_permute"],
    triggers = [["ds_permute", "ds_permute of a uniform value"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @permute_uniform(%arg0: i32 {lanefuzz.uniform}, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32 {lanefuzz.uniform}) {
    %c1 = arith.constant 1 : index
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg3, %arg0) : (i32, i32) -> i32
    %1 = arith.trunci %0 : i32 to i1
    scf.if %1 {
      memref.store %arg2, %arg1[%c1] : memref<2xi32>
    }
    return
  }
}

// -----

// Only one lane receives the value of ds.permute. LLVM takes the result for
// uniform and drops the read of lane 0 that follows.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 16746 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    agree = ["19", "20", "21"]}
} {
  func.func @permute_uniform_2(%arg0: i32 {lanefuzz.uniform}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg0, %c-1_i32) : (i32, i32) -> i32
    %1 = rocdl.ds_bpermute %c1_i32, %0 : (i32, i32) -> i32
    return %1 : i32
  }
}

// -----

// Only some lanes receive the value of ds.permute. LLVM takes the result for
// uniform, and drops the readlane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 979544 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    agree = ["20", "21"],
    unsupported = ["19"]}
} {
  func.func @permute_uniform_3(%arg0: i32 {lanefuzz.uniform}, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg1, %arg0) : (i32, i32) -> i32
    %1 = rocdl.readlane %0, %c3_i32 : (i32, i32) -> i32
    return %1 : i32
  }
}

// -----

// Only some lanes receive the value of ds.permute. LLVM takes the result for
// uniform, and reads it from the first lane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 322686 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19+"]}
} {
  func.func @permute_uniform_4(%arg0: i32 {lanefuzz.uniform}, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c46_i32 = arith.constant 46 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg1, %c46_i32) : (i32, i32) -> i32
    %1 = arith.addi %0, %c1_i32 : i32
    %2 = arith.divsi %arg0, %1 : i32
    return %2 : i32
  }
}
