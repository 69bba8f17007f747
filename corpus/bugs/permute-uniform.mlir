// With uniform operands, ds.permute gives the value to one lane and 0 to the
// rest. LLVM takes the result for uniform, and the whole wave branches one way.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 640576 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100-w64", "gfx942"],
    signature_version = 3,
    signatures = ["miscompile-llvm-ds_permute-divergence-3c72c6"],
    triggers = [["ds_permute", "ds_permute into operand 0 of andi", "ds_permute of a uniform value", "for", "for with a result"], ["ds_permute", "ds_permute into operand 0 of trunci", "ds_permute of a uniform value", "if"], ["ds_permute", "ds_permute into operand 1 of cmpi", "ds_permute of a uniform value", "if"], ["ds_permute", "ds_permute of a uniform value", "ds_permute used in a deeper region"]]}
} {
  func.func @seed1_program358(%arg0: i32 {lanefuzz.uniform}, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32 {lanefuzz.uniform}) {
    %c1 = arith.constant 1 : index
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg3, %arg0) : (i32, i32) -> i32
    %1 = arith.trunci %0 : i32 to i1
    scf.if %1 {
      memref.store %arg2, %arg1[%c1] : memref<2xi32>
    }
    return
  }
}
