// A sign-extended negative dividend is a large unsigned number. SelectionDAG
// takes its sign bits for zeros, divides in floats and keeps 15 bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 923032 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1201"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-lane_id-e27c86"],
    triggers = [["O0", "lane_id", "lane_id into operand 0 of index_cast"]]}
} {
  func.func @seed1_program75(%arg0: i16) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.extsi %arg0 : i16 to i32
    %1 = gpu.lane_id
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.addi %2, %c1_i32 : i32
    %4 = arith.divui %0, %3 : i32
    return %4 : i32
  }
}
