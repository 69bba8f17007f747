// The result is the sum over all 64 lanes. The expansion by DPP adds the halves
// with a ds_permute, which stays within each half on gfx10 and gfx11.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 654136 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG: wave.reduce by DPP joins the halves of a wave64 with ds_permute",
    miscompile = ["23+"],
    agree = ["21", "22"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce", "wave64"]],
    emits = "ds_permute_b32",
    passes_without = ["wave_reduce"],
    triggers = [["wave_reduce"]],
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1151-w64"]}
} {
  func.func @wave_reduce_half_wave(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}
