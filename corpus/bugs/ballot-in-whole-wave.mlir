// The second wave has 10 lanes, so its ballot is 0x3ff. The copy of EXEC is
// coalesced away, and EXEC is read after whole-wave mode has turned all lanes
// on.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 686491 : i64, target = "gfx1030-w64", threads = 74 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-ballot-i64-uniform-source-1d8043"],
    triggers = [["ballot", "ballot into operand 0 of set_inactive", "ballot of a uniform value"]]}
} {
  func.func @seed20261226_program27() -> i64 {
    %c9_i64 = arith.constant 9 : i64
    %true = arith.constant true
    %0 = rocdl.ballot %true : i64
    %1 = llvm.call_intrinsic "llvm.amdgcn.set.inactive"(%0, %c9_i64) : (i64, i64) -> i64
    %2 = llvm.call_intrinsic "llvm.amdgcn.strict.wwm"(%1) : (i64) -> i64
    return %2 : i64
  }
}
