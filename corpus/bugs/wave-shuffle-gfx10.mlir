// wave.shuffle must compile or be refused. In wave64 it becomes
// v_permlane64_b32, which gfx1030 lacks, and branch relaxation crashes.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 351037 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    crash = ["22+"],
    format = 1,
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["crash-branch-relaxation-pass-ae1a53"],
    triggers = [["wave_shuffle"]]}
} {
  func.func @seed1_program25(%arg0: i32) -> i32 {
    %c50_i32 = arith.constant 50 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %c50_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}
