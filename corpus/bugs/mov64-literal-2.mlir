// A 64-bit mask needs two moves. peephole-opt puts it into one s_mov_b64, whose
// literal has only 32 bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 908022 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["22+"],
    seen_on = ["gfx1201-w64", "gfx942"],
    signature_version = 3,
    signatures = ["invalid-output-llc-9bf94c"],
    triggers = [["GlobalISel", "if"]]}
} {
  func.func @seed1_program263(%arg0: memref<i32>, %arg1: i32) {
    %c-4091874829025686471_i64 = arith.constant -4091874829025686471 : i64
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-4091874829025686471_i64) : (i64) -> i1
    scf.if %0 {
      memref.store %arg1, %arg0[] : memref<i32>
    }
    return
  }
}
