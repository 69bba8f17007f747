// The high half of a signed product of two i1 is 0. At O0, SelectionDAG forms a
// mulhs of i1 and cannot select it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    crash = ["19", "20", "21", "22+"],
    format = 1,
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["crash-amdgpu-dag-dag-pattern-instruction-selection-f49c39"],
    triggers = [["O0", "mulsi_extended", "mulsi_extended  with its second result"]]}
} {
  func.func @f(%arg0: i1, %arg1: i1) -> i1 {
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i1
    return %high : i1
  }
}
