// A loop without iterations gives its initial value. convert-gpu-to-spirv
// stores the result only in the body, so the lane reads an uninitialized
// variable. MLIR 19 fails earlier, on the entry point's interface.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 631232 : i64, target = "spirv-w4", threads = 4 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-spirv leaves the result of a zero-trip scf.for uninitialized",
    link = "https://github.com/llvm/llvm-project/issues/211981",
    in_mlir = true,
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    needs = [["for with a result"]],
    passes_without = ["for"],
    triggers = [["for", "for with a result"]],
    seen_on = ["spirv-w128", "spirv-w16", "spirv-w32", "spirv-w4", "spirv-w64", "spirv-w8"]}
} {
  func.func @spirv_zero_trip_loop(%arg0: i32 {lanefuzz.values = dense<0> : tensor<4xi32>}, %arg1: i32 {lanefuzz.values = dense<[0, 1, 2, 3]> : tensor<4xi32>}, %arg2: i32 {lanefuzz.values = dense<[1621134378, 379345248, 1217229407, 658571985]> : tensor<4xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg3 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg4 = %arg2) -> (i32)  : i32 {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
