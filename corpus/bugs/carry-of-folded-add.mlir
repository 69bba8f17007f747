// The last carry is that of adding one bit. The addition before it is folded
// into the add with carry, and its overflow gets into that carry.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 574270 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-addui_extended-6776aa"],
    triggers = [["addui_extended", "addui_extended  with its second result", "addui_extended into operand 0 of addi", "addui_extended into operand 0 of extui"]]}
} {
  func.func @seed1001_program4287(%arg0: i32, %arg1: i32, %arg2: i32) -> i1 {
    %sum, %overflow = arith.addui_extended %arg2, %arg0 : i32, i1
    %0 = arith.addi %sum, %arg1 : i32
    %1 = arith.extui %overflow : i1 to i32
    %sum_0, %overflow_1 = arith.addui_extended %1, %0 : i32, i1
    return %overflow_1 : i1
  }
}
