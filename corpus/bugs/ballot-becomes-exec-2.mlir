// This must give valid machine code. The register of a ballot of true is
// replaced by EXEC everywhere, so a VGPR is copied to EXEC.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 96908 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22+"],
    seen_on = ["gfx1100"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-06afcc", "invalid-output-llc-342aab"],
    triggers = [["ballot", "ballot in a loop", "ballot of a uniform value"]]}
} {
  func.func @seed1004_mutant4347(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32 {lanefuzz.uniform}) -> i32 {
    %true = arith.constant true
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.andi %arg0, %c3_i32 : i32
    %1 = scf.for %arg6 = %c-1_i32 to %0 step %c1_i32 iter_args(%arg7 = %arg4) -> (i32)  : i32 {
      %2:3 = scf.while (%arg8 = %arg3, %arg9 = %arg1) : (i32, i32) -> (i32, i32, i32) {
        %3 = rocdl.ballot %true : i32
        %4 = arith.addi %arg8, %arg2 : i32
        %5 = arith.cmpi eq, %arg8, %arg5 : i32
        scf.condition(%5) %4, %3, %arg9 : i32, i32, i32
      } do {
      ^bb0(%arg8: i32, %arg9: i32, %arg10: i32):
        scf.yield %arg8, %arg9 : i32, i32
      }
      scf.yield %2#2 : i32
    }
    return %1 : i32
  }
}
