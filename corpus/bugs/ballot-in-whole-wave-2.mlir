// As ballot-in-whole-wave, with GlobalISel. The wave has 49 lanes, but EXEC is
// read after whole-wave mode has turned all on.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 97794 : i64, target = "gfx1030-w64", threads = 49 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-ballot-a4a9f1", "miscompile-si-fold-operands-ballot-821316"],
    triggers = [["GlobalISel", "ballot", "ballot into operand 0 of set_inactive", "ballot of a uniform value"]]}
} {
  func.func @seed20261226_program8521() -> i64 {
    %c58_i64 = arith.constant 58 : i64
    %true = arith.constant true
    %0 = rocdl.ballot %true : i64
    %1 = llvm.call_intrinsic "llvm.amdgcn.set.inactive"(%0, %c58_i64) : (i64, i64) -> i64
    %2 = llvm.call_intrinsic "llvm.amdgcn.strict.wwm"(%1) : (i64) -> i64
    return %2 : i64
  }
}
