// gpu.subgroup_reduce takes an i8. Its DPP lowering hands that type to
// permlanex16 unwidened, and llc cannot legalize it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = true, opt = 2 : i64, passes = [], seed = 654291 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    crash = ["22+"],
    format = 1,
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1201"],
    signature_version = 3,
    signatures = ["crash-amdgpu-dag-dag-pattern-instruction-selection-9649f5"],
    triggers = [["native reductions", "row gpu.subgroup_reduce and", "subgroup_reduce"]]}
} {
  func.func @seed1_program146(%arg0: i8) -> i8 {
    %0 = gpu.subgroup_reduce  and %arg0 cluster(size = 32) : (i8) -> i8
    return %0 : i8
  }
}
