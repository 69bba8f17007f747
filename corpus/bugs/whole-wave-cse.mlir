// A lane that skips the branch returns 2^52. machine-cse shares the zero in its
// low word with the old operand of the DPP move, which runs in whole-wave mode
// and so overwrites it in that lane too.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 881348 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "machine-cse shares a constant with whole-wave code, which overwrites inactive lanes",
    miscompile = ["21+"],
    agree = ["20"],
    unsupported = ["19"],
    needs = [["strict_wwm", "branch"], ["strict_wwm", "loop"]],
    passes_with = {opt = 0}}
} {
  func.func @whole_wave_cse(%arg0: i1, %arg1: i64) -> i64 {
    %c4503599627370496_i64 = arith.constant 4503599627370496 : i64
    %c1_i64 = arith.constant 1 : i64
    %c-1001176959116175163_i64 = arith.constant -1001176959116175163 : i64
    %0 = scf.if %arg0 -> (i64) {
      %1 = llvm.call_intrinsic "llvm.amdgcn.set.inactive"(%arg1, %c-1001176959116175163_i64) : (i64, i64) -> i64
      %2 = amdgpu.dpp %c1_i64 %1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i64
      %3 = llvm.call_intrinsic "llvm.amdgcn.strict.wwm"(%2) : (i64) -> i64
      scf.yield %3 : i64
    } else {
      scf.yield %c4503599627370496_i64 : i64
    }
    return %0 : i64
  }
}
