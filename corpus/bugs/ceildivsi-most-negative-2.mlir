// As ceildivsi-most-negative, for NVIDIA. The expansion negates the dividend,
// which overflows.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 30847 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20"],
    seen_on = ["sm_80", "sm_90"],
    signature_version = 3,
    signatures = ["miscompile-convert-gpu-to-nvvm-ceildivsi-732852"],
    triggers = [["ceildivsi"]]}
} {
  func.func @seed2020_program9(%arg0: i32 {lanefuzz.values = dense<[2147483647, -2147483648, 1, 262143, -2147483648, 2047, 2147483647, -268435456, 2, -2147483648, 2147483647, -2, 0, 32768, -2147483648, -1, 2147483647, 536870911, -4194304, 0, 524287, 0, 0, 2147483647, 2147483647, -2, 2, -2, 2, 2, -1, 2]> : tensor<32xi32>}, %arg1: i32 {lanefuzz.values = dense<62> : tensor<32xi32>}) -> i32 {
    %0 = arith.ceildivsi %arg0, %arg1 : i32
    return %0 : i32
  }
}
