// The sum saturates only if the product is all ones. The product's last
// addition is folded into the add with carry, and its overflow is taken for
// that.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 744767 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-uadd_sat-0be5ab"],
    triggers = [["uadd_sat"]]}
} {
  func.func @seed1004_program3060(%arg0: i64, %arg1: i64) -> i64 {
    %c1_i64 = arith.constant 1 : i64
    %0 = arith.muli %arg1, %arg0 : i64
    %1 = llvm.intr.uadd.sat(%0, %c1_i64) : (i64, i64) -> i64
    return %1 : i64
  }
}
