// The sum is the constant times the number of active lanes. LLVM's constant
// folder gives the constant itself.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 723954 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"],
    signature_version = 3,
    signatures = ["miscompile-llvm-wave_reduce-uniform-source-bcd3aa"],
    triggers = [["wave_reduce", "wave_reduce of a uniform value"]]}
} {
  func.func @seed1_program13() -> i32 {
    %c-328713187_i32 = arith.constant -328713187 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%c-328713187_i32, %c0_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}
