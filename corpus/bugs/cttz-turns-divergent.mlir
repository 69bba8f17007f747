// This must compile. The count of 64 bits is lowered for the scalar unit, and
// its operand turns divergent afterwards, when wave.shuffle is expanded.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 543855 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG cannot select an i64 cttz whose operand wave.shuffle makes divergent",
    crash = ["22"],
    agree = ["23+"],
    unsupported = ["19", "20", "21"],
    needs = [["wave_shuffle"]],
    triggers = [
      ["wave_shuffle", "wave_shuffle into operand 0 of extui", "wave_shuffle of a uniform value"]],
    seen_on = ["gfx1100-w64"]}
} {
  func.func @cttz_turns_divergent(%arg0: i32 {lanefuzz.uniform}) -> i64 {
    %c14_i32 = arith.constant 14 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.shuffle"(%arg0, %c14_i32) : (i32, i32) -> i32
    %1 = arith.extui %0 : i32 to i64
    %2 = "llvm.intr.cttz"(%1) <{is_zero_poison = false}> : (i64) -> i64
    return %2 : i64
  }
}
