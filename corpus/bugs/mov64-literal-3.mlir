// The mask has its upper 32 bits set. It goes into an s_mov_b64, whose literal
// of 32 bits is extended with zeros.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 581123 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx950"],
    signature_version = 3,
    signatures = ["miscompile-peephole-opt-inverse_ballot-ec25a6"],
    triggers = [["inverse_ballot", "inverse_ballot into operand 0 of extui"]]}
} {
  func.func @seed1003_program1737() -> i64 {
    %c8498935218087672199_i64 = arith.constant 8498935218087672199 : i64
    %c-65547_i64 = arith.constant -65547 : i64
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-65547_i64) : (i64) -> i1
    %1 = arith.extui %0 : i1 to i64
    %2 = arith.addi %c8498935218087672199_i64, %1 : i64
    return %2 : i64
  }
}
