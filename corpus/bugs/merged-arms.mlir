// Each arm moves data among its own lanes. convert-gpu-to-rocdl merges the two
// look-alike blocks into one that all lanes run.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["convert-scf-to-cf"], seed = 52244 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl merges branch arms that hold cross-lane operations",
    in_mlir = true,
    miscompile = ["19+"],
    needs = [["cross-lane operation", "branch", "pass convert-scf-to-cf"]],
    passes_with = {passes = []}}
} {
  func.func @merged_arms(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.if %arg0 -> (i32) {
      %c0_i32 = arith.constant 0 : i32
      %c15_i32 = arith.constant 15 : i32
      %c15_i32_0 = arith.constant 15 : i32
      %true = arith.constant true
      %1 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg2, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i1) -> i32
      scf.yield %1 : i32
    } else {
      %c0_i32 = arith.constant 0 : i32
      %c15_i32 = arith.constant 15 : i32
      %c15_i32_0 = arith.constant 15 : i32
      %true = arith.constant true
      %1 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp"(%arg1, %c0_i32, %c15_i32, %c15_i32_0, %true) : (i32, i32, i32, i32, i1) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}

// -----

// Each arm has its own constant pattern. convert-gpu-to-rocdl merges the two
// blocks, so the intrinsic's immediate becomes a block argument.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["convert-scf-to-cf"], seed = 923859 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    "invalid-output" = ["19+"],
    needs = [["branch", "pass convert-scf-to-cf"]],
    passes_with = {passes = []}}
} {
  func.func @merged_arms_2(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.if %arg0 -> (i32) {
      %c32767_i32 = arith.constant 32767 : i32
      %1 = rocdl.ds_swizzle %arg1, %c32767_i32 : (i32, i32) -> i32
      scf.yield %1 : i32
    } else {
      %c0_i32 = arith.constant 0 : i32
      %1 = rocdl.ds_swizzle %arg2, %c0_i32 : (i32, i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
