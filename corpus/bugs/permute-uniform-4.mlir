// Only some lanes receive the value of ds.permute. LLVM takes the result for
// uniform, and reads it from the first lane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 322686 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-ds_permute-uniform-source-3ace51"],
    triggers = [["ds_permute", "ds_permute into operand 0 of addi", "ds_permute of a uniform value"]]}
} {
  func.func @seed4_program11(%arg0: i32 {lanefuzz.uniform}, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c46_i32 = arith.constant 46 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%arg1, %c46_i32) : (i32, i32) -> i32
    %1 = arith.addi %0, %c1_i32 : i32
    %2 = arith.divsi %arg0, %1 : i32
    return %2 : i32
  }
}
