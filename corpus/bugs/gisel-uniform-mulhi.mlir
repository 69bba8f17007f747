// The high half of a uniform 128-bit product. GlobalISel builds a G_UADDE with
// an operand that is no register.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 451229 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-296c08"],
    triggers = [["GlobalISel", "mului_extended", "mului_extended  with its second result"]]}
} {
  func.func @seed4_program2832(%arg0: i64 {lanefuzz.uniform}, %arg1: i64 {lanefuzz.uniform}) -> i64 {
    %low, %high = arith.mului_extended %arg0, %arg1 : i64
    return %high : i64
  }
}
