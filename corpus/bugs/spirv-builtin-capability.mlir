// SubgroupLocalInvocationId needs a capability such as GroupNonUniform.
// spirv-update-vce overlooks built-in variables, and the module is invalid.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, mlir_args = ["--spirv-update-vce"], native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "spirv-w32", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["21", "22+"],
    seen_on = ["spirv-w32"],
    signature_version = 3,
    signatures = ["invalid-output-spirv-val-ec2142"],
    triggers = [["lane_id"]]}
} {
  func.func @lane_id() -> index {
    %0 = gpu.lane_id
    return %0 : index
  }
}
