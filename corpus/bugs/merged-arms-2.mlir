// Each arm has its own constant pattern. convert-gpu-to-rocdl merges the two
// blocks, so the intrinsic's immediate becomes a block argument.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["convert-scf-to-cf"], seed = 923859 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030-w64", "gfx1100", "gfx1201-w64", "gfx90a", "gfx942"],
    signature_version = 3,
    signatures = ["invalid-output-mlir-translate-04eb15"],
    triggers = [["if", "if with a result", "pass convert-scf-to-cf"]]}
} {
  func.func @seed1_program194(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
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
