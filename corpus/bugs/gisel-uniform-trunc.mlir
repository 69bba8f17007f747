// Only the lowest bit of the uniform argument decides. GlobalISel compares the
// whole dword that it has loaded with 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 674604 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel: a uniform value is truncated to i1 without clearing its high bits",
    link = "https://github.com/llvm/llvm-project/pull/212532",
    miscompile = ["23"],
    agree = ["20", "21", "22", "24+"],
    needs = [["GlobalISel"]],
    emits = "s_cmp_lg_u32 s[0-9]+, 0",
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_uniform_trunc(%arg0: i32, %arg1: i1 {lanefuzz.uniform}, %arg2: i32) -> i32 {
    %0 = arith.select %arg1, %arg2, %arg0 : i32
    return %0 : i32
  }
}
