// In a wave64 of gfx10 or gfx11, each half of ds_bpermute reads from itself.
// instcombine makes it a readlane, which gives both halves one value.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 388000 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22+"],
    seen_on = ["gfx1030-w64", "gfx1100-w64"],
    signature_version = 3,
    signatures = ["miscompile-instcombine-ds_bpermute-24dd60", "miscompile-instcombinepass-ds_bpermute-e4a77e"],
    triggers = [["ds_bpermute"]]}
} {
  func.func @seed1_program21(%arg0: i32, %arg1: i32 {lanefuzz.uniform}) -> i32 {
    %0 = rocdl.ds_bpermute %arg1, %arg0 : (i32, i32) -> i32
    return %0 : i32
  }
}
