// The sum is in an SGPR, whose upper 16 bits are no register of their own.
// SelectionDAG emits a copy from them, and llc crashes on expanding it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 550826 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    crash = ["21", "22+"],
    format = 1,
    seen_on = ["gfx1100-w64"],
    signature_version = 3,
    signatures = ["crash-post-ra-pseudo-instruction-expansion-pass-095b15"],
    triggers = [["wave_reduce", "wave_reduce into operand 0 of bitcast"]]}
} {
  func.func @seed101_program235(%arg0: i32, %arg1: vector<4xi8>) -> vector<4xi8> {
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i32, i32) -> i32
    %1 = llvm.bitcast %0 : i32 to vector<4xi8>
    %2 = arith.minsi %arg1, %1 : vector<4xi8>
    return %2 : vector<4xi8>
  }
}
