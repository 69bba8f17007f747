// The move is sunk into the branch. Whether that shows depends on what DPP on
// gfx9 reads from an inactive lane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 536149 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "control-flow-sink sinks amdgpu.dpp, whose inactive sources on gfx9 are in doubt",
    in_mlir = true,
    "spec-gap" = ["21+"],
    agree = ["20"],
    unsupported = ["19"],
    needs = [
      ["cross-lane operation", "pass cse", "branch"],
      ["cross-lane operation", "pass cse", "loop"],
      ["cross-lane operation", "pass control-flow-sink"],
      ["cross-lane operation", "pass loop-invariant-code-motion"]],
    passes_with = {passes = []}}
} {
  func.func @dpp_sunk_gfx9(%arg0: i32, %arg1: i32, %arg2: i1) -> i32 {
    %0 = amdgpu.dpp %arg0 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = scf.if %arg2 -> (i32) {
      scf.yield %0 : i32
    } else {
      scf.yield %arg1 : i32
    }
    return %1 : i32
  }
}
