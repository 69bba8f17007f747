// The two arms are merged. Only lanes whose source took the other arm differ,
// and on gfx9 those are disputed.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["convert-scf-to-cf"], seed = 109826 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl merges arms with DPP, whose inactive sources on gfx9 are in doubt",
    in_mlir = true,
    "spec-gap" = ["20+"],
    unsupported = ["19"],
    needs = [["cross-lane operation", "branch", "pass convert-scf-to-cf"]],
    passes_with = {passes = []}}
} {
  func.func @dpp_merged_gfx9(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
    %0 = scf.if %arg0 -> (i32) {
      %1 = amdgpu.dpp %arg1 %arg1  quad_perm([1 : i32, 2 : i32, 3 : i32, 2 : i32]) {bound_ctrl = true} : i32
      scf.yield %1 : i32
    } else {
      %1 = amdgpu.dpp %arg2 %arg3  quad_perm([1 : i32, 2 : i32, 3 : i32, 2 : i32]) {bound_ctrl = true} : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
