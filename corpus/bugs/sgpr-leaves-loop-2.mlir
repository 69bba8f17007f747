// Each lane leaves the loop with its own count. The count is in an SGPR, which
// is read after the loop, so all lanes get the last one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 115478 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-loop-959a6a", "miscompile-si-fold-operands-loop-578419"],
    triggers = [["for", "for with a result"]]}
} {
  func.func @seed4_program2278(%arg0: i32 {lanefuzz.values = dense<0> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<[3, 2, 5, 6, 3, 3, 5, 4, 0, 4, 5, 6, 4, 1, 1, 7, 3, 2, 0, 1, 7, 2, 6, 5, 5, 6, 1, 3, 5, 4, 4, 1, 2, 7, 3, 5, 6, 1, 0, 5, 0, 6, 7, 0, 4, 2, 7, 1, 6, 6, 3, 5, 5, 6, 2, 6, 6, 6, 6, 1, 7, 1, 5, 7]> : tensor<64xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg2 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg3 = %arg0) -> (i32)  : i32 {
      %1 = llvm.intr.usub.sat(%arg2, %arg3) : (i32, i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
