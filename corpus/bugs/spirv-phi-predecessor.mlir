// The inner loop's OpPhi must name the block that branches to it. The
// serializer names the outer loop's header, from which it has split that block.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 927743 : i64, target = "spirv-w4", threads = 4 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "The SPIR-V serializer names the wrong OpPhi predecessor in nested loops",
    in_mlir = true,
    "invalid-output" = ["19+"],
    needs = [["while"]],
    triggers = [["for", "for with a result", "while", "while with a result"]],
    seen_on = ["spirv-w128", "spirv-w16", "spirv-w32", "spirv-w4", "spirv-w64", "spirv-w8"]}
} {
  func.func @spirv_phi_predecessor(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c1_i32_0 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0:2 = scf.while (%arg4 = %c0_i32, %arg5 = %arg0) : (i32, i32) -> (i32, i32) {
      %1 = scf.for %arg6 = %c0_i32 to %c1_i32 step %c1_i32_0 iter_args(%arg7 = %arg5) -> (i32)  : i32 {
        scf.yield %arg1 : i32
      }
      %2 = arith.cmpi eq, %arg4, %arg3 : i32
      scf.condition(%2) %arg2, %1 : i32, i32
    } do {
    ^bb0(%arg4: i32, %arg5: i32):
      scf.yield %arg4, %arg5 : i32, i32
    }
    return %0#0 : i32
  }
}
