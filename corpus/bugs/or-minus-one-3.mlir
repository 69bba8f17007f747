// The high word of the xor is all ones, and so is that of the result.
// si-fold-operands folds that word's `or` to its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 178811 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx90a"],
    signature_version = 3,
    signatures = ["miscompile-si-fold-operands-ctlz-d786a4", "miscompile-si-fold-operands-ctlz-c1f3ef"],
    triggers = [["ctlz", "ctlz into operand 0 of xori"]]}
} {
  func.func @seed20261226_program2205(%arg0: i64, %arg1: i64) -> i64 {
    %c-2_i64 = arith.constant -2 : i64
    %0 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i64) -> i64
    %1 = arith.xori %0, %c-2_i64 : i64
    %2 = arith.ori %arg1, %1 : i64
    return %2 : i64
  }
}
