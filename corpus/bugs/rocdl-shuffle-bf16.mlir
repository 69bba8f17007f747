// This must compile. The conversion casts the bf16 to an i64.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["20"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["invalid-output-mlir-translate-e48f15"],
    triggers = [["shuffle"]]}
} {
  func.func @f(%arg0: bf16) -> bf16 {
    %c1_i32 = arith.constant 1 : i32
    %c64_i32 = arith.constant 64 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c1_i32, %c64_i32 : bf16
    return %shuffleResult : bf16
  }
}
