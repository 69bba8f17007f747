// The mask's upper 32 bits are ones. peephole-opt puts it into an s_mov_b64,
// whose 32-bit literal is zero-extended.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 173020 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1201-w64", "gfx90a"],
    signature_version = 3,
    signatures = ["miscompile-llvm-inverse_ballot-divergence-1b7b81"],
    triggers = [["inverse_ballot", "inverse_ballot in a branch"]]}
} {
  func.func @seed1_program181(%arg0: i1, %arg1: i1) -> i1 {
    %c-8388608_i64 = arith.constant -8388608 : i64
    %0 = scf.if %arg0 -> (i1) {
      scf.yield %arg1 : i1
    } else {
      %1 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-8388608_i64) : (i64) -> i1
      scf.yield %1 : i1
    }
    return %0 : i1
  }
}
