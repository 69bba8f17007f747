// Only some lanes receive the value of ds.permute. LLVM takes the result for
// uniform, and drops the readlane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 979544 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["miscompile-llvm-ds_permute-uniform-source-9c1269"],
    triggers = [["readlane"]]}
} {
  func.func @seed4_program3074(%arg0: i32 {lanefuzz.uniform}, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg1, %arg0) : (i32, i32) -> i32
    %1 = rocdl.readlane %0, %c3_i32 : (i32, i32) -> i32
    return %1 : i32
  }
}
