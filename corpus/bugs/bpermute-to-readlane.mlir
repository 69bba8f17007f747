// In a wave64 of gfx10 or gfx11, each half of ds_bpermute reads from itself.
// instcombine makes it a readlane, which gives both halves one value.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 388000 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "instcombine turns ds.bpermute into readlane where each half of a wave64 reads itself",
    miscompile = ["21+"],
    agree = ["19", "20"],
    needs = [["ds_bpermute", "wave64"]],
    emits = "v_readlane|v_readfirstlane",
    passes_with = {opt = 0}}
} {
  func.func @bpermute_to_readlane(%arg0: i32, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %0 = rocdl.ds_bpermute %arg1, %arg0 : (i32, i32) -> i32
    return %0 : i32
  }
}
