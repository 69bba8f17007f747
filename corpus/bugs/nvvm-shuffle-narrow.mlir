// gpu.shuffle takes any integer or float. The conversion hands an i16 to
// nvvm.shfl.sync, which takes only 32 bits, and neither widens nor declines it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "sm_90", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-nvvm makes invalid IR for gpu.shuffle of i8, i16, f16 and bf16",
    link = "https://github.com/llvm/llvm-project/pull/197822",
    in_mlir = true,
    "invalid-output" = ["20+"],
    unsupported = ["19"],
    needs = [["shuffle of 8 bits"], ["shuffle of 16 bits"]]}
} {
  func.func @nvvm_shuffle_narrow(%x: i16) -> i16 {
    %offset = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle xor %x, %offset, %width : i16
    return %moved : i16
  }
}
