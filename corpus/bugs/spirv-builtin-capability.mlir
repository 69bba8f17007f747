// SubgroupLocalInvocationId needs a capability such as GroupNonUniform.
// spirv-update-vce overlooks built-in variables, and the module is invalid.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, mlir_args = ["--spirv-update-vce"], native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "spirv-w32", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "spirv-update-vce leaves out the capability that gpu.lane_id needs",
    link = "https://github.com/llvm/llvm-project/issues/213193",
    in_mlir = true,
    "invalid-output" = ["21+"],
    unsupported = ["19", "20"],
    needs = [["lane_id"]]}
} {
  func.func @spirv_builtin_capability() -> index {
    %0 = gpu.lane_id
    return %0 : index
  }
}
