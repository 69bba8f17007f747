// Only one lane receives the value of ds.permute. LLVM takes the result for
// uniform and drops the read of lane 0 that follows.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 16746 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1201"],
    signature_version = 3,
    signatures = ["miscompile-llvm-ds_permute-uniform-source-9c1269"],
    triggers = [["ds_permute", "ds_permute into operand 1 of ds_bpermute", "ds_permute of a uniform value"]]}
} {
  func.func @seed1_program625(%arg0: i32 {lanefuzz.uniform}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg0, %c-1_i32) : (i32, i32) -> i32
    %1 = rocdl.ds_bpermute %c1_i32, %0 : (i32, i32) -> i32
    return %1 : i32
  }
}
