// The value that leaves the branch goes through two bitcasts unchanged. sccp
// takes it for the constant of one arm.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["sccp"], seed = 812318 : i64, target = "sm_90", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["sm_90"],
    signature_version = 3,
    signatures = ["miscompile-sccp-branch-17d732"],
    triggers = [["if", "if that a uniform value leaves", "if with a result", "pass sccp"]]}
} {
  func.func @seed1001_program2371(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %0 = scf.if %arg0 -> (i32) {
      %3 = scf.if %arg0 -> (i32) {
        scf.yield %arg2 : i32
      } else {
        scf.yield %arg1 : i32
      }
      scf.yield %3 : i32
    } else {
      scf.yield %c2_i32 : i32
    }
    %1 = llvm.bitcast %0 : i32 to vector<4xi8>
    %2 = llvm.bitcast %1 : vector<4xi8> to i32
    return %2 : i32
  }
}
