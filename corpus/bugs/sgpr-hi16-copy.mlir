// The sum is in an SGPR, whose upper 16 bits are no register of their own.
// SelectionDAG emits a copy from them, and llc crashes on expanding it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 550826 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG copies from the upper 16 bits of an SGPR, and llc segfaults",
    link = "https://github.com/llvm/llvm-project/pull/218371",
    crash = ["21", "22", "23"],
    agree = ["24+"],
    unsupported = ["19", "20"],
    needs = [["wave_reduce"]],
    triggers = [["wave_reduce", "wave_reduce into operand 0 of bitcast"]],
    seen_on = ["gfx1100-w64"]}
} {
  func.func @sgpr_hi16_copy(%arg0: i32, %arg1: vector<4xi8>) -> vector<4xi8> {
    %iterative = arith.constant 1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %iterative) : (i32, i32) -> i32
    %1 = llvm.bitcast %0 : i32 to vector<4xi8>
    %2 = arith.minsi %arg1, %1 : vector<4xi8>
    return %2 : vector<4xi8>
  }
}
