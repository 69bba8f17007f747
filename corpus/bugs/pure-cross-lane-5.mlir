// The broadcast reads a lane that is on. control-flow-sink takes it for free of
// effects and moves it into a branch in which that lane is off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 370987 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030-w64", "gfx1201-w64", "gfx90a", "gfx950"],
    signature_version = 3,
    signatures = ["miscompile-mlir-subgroup_broadcast-divergence-dbfdc1"],
    triggers = [["if", "if that a uniform value leaves", "if with a result", "pass cse", "subgroup_broadcast"], ["pass control-flow-sink", "subgroup_broadcast", "subgroup_broadcast used in a deeper region"]]}
} {
  func.func @seed1_program189(%arg0: i32, %arg1: memref<i32>, %arg2: i1, %arg3: i32 {lanefuzz.values = dense<10> : tensor<64xi32>}) {
    %0 = gpu.subgroup_broadcast %arg0,  specific_lane %arg3 : i32
    scf.if %arg2 {
      memref.store %0, %arg1[] : memref<i32>
    }
    return
  }
}
