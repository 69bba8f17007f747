// A negative argument is a large unsigned dividend. The remainder is taken in
// 32 bits, since the upper bits are all sign bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 739144 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "amdgpu-codegenprepare takes urem of a sign-extended i64 in 32 bits",
    link = "https://github.com/llvm/llvm-project/pull/119325",
    miscompile = ["19"],
    agree = ["20+"],
    triggers = [["remui"]],
    seen_on = ["gfx1201-w64"]}
} {
  func.func @urem_narrowed(%arg0: i32) -> i64 {
    %c13_i64 = arith.constant 13 : i64
    %0 = arith.extsi %arg0 : i32 to i64
    %1 = arith.remui %0, %c13_i64 : i64
    return %1 : i64
  }
}
