// ds_bpermute of a uniform value is folded to that value, although the ISA
// gives 0 from a lane that is off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 380668 : i64, target = "gfx1100", threads = 11 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "LLVM folds ds_bpermute of a uniform value, though an inactive source gives 0",
    "spec-gap" = ["21+"],
    agree = ["19", "20"],
    needs = [["ds_bpermute of a uniform value"]],
    passes_with = {opt = 0},
    triggers = [["ds_bpermute", "ds_bpermute of a uniform value"]],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"]}
} {
  func.func @bpermute_uniform_value(%arg0: i32 {lanefuzz.uniform}, %arg1: i32) -> i32 {
    %0 = rocdl.ds_bpermute %arg1, %arg0 : (i32, i32) -> i32
    return %0 : i32
  }
}
