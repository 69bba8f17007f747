// The bug of ballot-of-fcmp-one.ll, as functions in MLIR show it. The predicate
// 6 is `one`.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "A ballot of fcmp one becomes v_cmp_neq, which is true for a NaN",
    miscompile = ["19", "22", "23", "24+"],
    needs = [["fcmp"]],
    emits = "v_cmpx?_neq_f",
    passes_without = ["fcmp"]}
} {
  func.func @ballot_of_fcmp_one(%x: f32, %y: f32) -> i32 {
    %one = arith.constant 6 : i32
    %mask = llvm.call_intrinsic "llvm.amdgcn.fcmp"(%x, %y, %one) : (f32, f32, i32) -> i32
    return %mask : i32
  }
}
