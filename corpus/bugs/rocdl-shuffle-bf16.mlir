// This must compile. The conversion casts the bf16 to an i64.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl casts the bf16 of a gpu.shuffle to an i64",
    link = "https://github.com/llvm/llvm-project/pull/136320",
    in_mlir = true,
    "invalid-output" = ["20"],
    agree = ["21+"],
    unsupported = ["19"],
    triggers = [["shuffle"]],
    seen_on = ["gfx942"]}
} {
  func.func @rocdl_shuffle_bf16(%arg0: bf16) -> bf16 {
    %c1_i32 = arith.constant 1 : i32
    %c64_i32 = arith.constant 64 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c1_i32, %c64_i32 : bf16
    return %shuffleResult : bf16
  }
}
