// The carry is that of adding 49. The product's last addition is folded into
// the add with carry, and its overflow gets into that carry.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 877621 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx950"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-control-flow-ab18eb"],
    triggers = [["if", "if with a result"]]}
} {
  func.func @seed20261226_program119(%arg0: i64, %arg1: i64, %arg2: memref<4xi32>, %arg3: i64, %arg4: i32, %arg5: i32) -> i1 {
    %c3 = arith.constant 3 : index
    %c49_i64 = arith.constant 49 : i64
    %0 = arith.muli %arg0, %arg1 : i64
    %sum, %overflow = arith.addui_extended %0, %c49_i64 : i64, i1
    %1 = arith.cmpi eq, %arg3, %sum : i64
    %2 = scf.if %1 -> (i32) {
      scf.yield %arg5 : i32
    } else {
      scf.yield %arg4 : i32
    }
    memref.store %2, %arg2[%c3] : memref<4xi32>
    return %overflow : i1
  }
}
