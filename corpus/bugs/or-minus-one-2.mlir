// The mask is all ones, so the result is true. si-fold-operands folds the `or`
// of two lane masks to the other one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 240532 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1100"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-inverse_ballot-c7f8ff", "miscompile-si-fold-operands-inverse_ballot-68e478"],
    triggers = [["inverse_ballot", "inverse_ballot into operand 0 of maxui"]]}
} {
  func.func @seed1004_mutant1927(%arg0: i1) -> i1 {
    %c-1_i32 = arith.constant -1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-1_i32) : (i32) -> i1
    %1 = arith.maxui %0, %arg0 : i1
    return %1 : i1
  }
}
