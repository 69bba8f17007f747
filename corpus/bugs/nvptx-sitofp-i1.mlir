// True converts to -1.0. Once instcombine has made it a conversion of an i1,
// NVPTX converts true to 1.0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 647208 : i64, target = "sm_90", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "NVPTX converts an i1 true to 1.0 in sitofp, not to -1.0",
    link = "https://github.com/llvm/llvm-project/pull/110866",
    miscompile = ["19"],
    agree = ["20+"],
    triggers = [["if", "if with a result"]],
    seen_on = ["sm_90"]}
} {
  func.func @nvptx_sitofp_i1(%arg0: i1 {lanefuzz.values = dense<[false, false, true, false, false, false, false, true, false, false, false, true, false, true, true, false, true, true, false, true, false, false, false, true, false, true, false, true, false, false, false, false]> : tensor<32xi1>}, %arg1: memref<4xi1> {lanefuzz.values = dense<"0x75E19A37FD1795259CC80EDFD7B91F0D"> : tensor<32x4xi1>}, %arg2: i1 {lanefuzz.values = dense<[true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false]> : tensor<32xi1>}, %arg3: index {lanefuzz.values = dense<[3, 3, 2, 2, 0, 3, 1, 0, 3, 3, 3, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]> : tensor<32xindex>}, %arg4: f16 {lanefuzz.values = dense<[5.596800e+04, 7.138250e-04, -8.140630e+00, 2.654400e+04, -3.142000e+03, -2.550000e+01, -4.651550e-04, -5.862500e+01, 1.300000e+04, 5.503900e+00, -5.084280e-05, -5.706250e+01, -1.421880e+00, -1.572000e+03, 1.661780e-04, 9.960930e+00, 3.981250e+01, 3.958000e+03, -1.783370e-03, 8.896480e-01, -7.345000e+02, -2.232000e+04, 8.547310e-05, -5.443200e+04, -1.908300e-03, -4.458620e-02, 4.265140e-01, 2.423830e+00, 9.687500e+00, 5.778130e+01, 0x7F0C, 1.629000e+03]> : tensor<32xf16>}) -> f16 {
    %0 = scf.if %arg2 -> (f16) {
      memref.store %arg0, %arg1[%arg3] : memref<4xi1>
      scf.yield %arg4 : f16
    } else {
      %1 = arith.extsi %arg0 : i1 to i32
      %2 = arith.sitofp %1 : i32 to f16
      scf.yield %2 : f16
    }
    return %0 : f16
  }
}
