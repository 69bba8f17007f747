// The high half of a signed product of two i1 is 0. At O0, SelectionDAG forms a
// mulhs of i1 and cannot select it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG forms a mulhs of i1 at O0 and cannot select it",
    crash = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["mulsi_extended of 1 bits"], ["mului_extended of 1 bits"]]}
} {
  func.func @mulhs_i1(%arg0: i1, %arg1: i1) -> i1 {
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i1
    return %high : i1
  }
}
