// A lane below the offset has no source, so `valid` is false there.
// convert-gpu-to-rocdl makes it true.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 467736 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-rocdl makes gpu.shuffle up valid in lanes that have no source",
    in_mlir = true,
    miscompile = ["21+"],
    unsupported = ["19", "20"],
    needs = [["shuffle up with its second result"]],
    passes_without = ["shuffle"],
    triggers = [["row gpu.shuffle up", "shuffle", "shuffle up with its second result"]],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"]}
} {
  func.func @rocdl_shuffle_up_valid(%arg0: i32) -> i1 {
    %c32_i32 = arith.constant 32 : i32
    %c27_i32 = arith.constant 27 : i32
    %shuffleResult, %valid = gpu.shuffle  up %arg0, %c27_i32, %c32_i32 : i32
    return %valid : i1
  }
}
