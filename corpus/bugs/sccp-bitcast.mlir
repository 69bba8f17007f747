// The two bitcasts give back the loop variable. sccp copies that variable's
// first value and never looks again, so the result becomes 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["sccp"], seed = 914115 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx942"],
    signature_version = 3,
    signatures = ["miscompile-sccp-loop-6b9755"],
    triggers = [["pass sccp", "while", "while with a result"]]}
} {
  func.func @seed1_program247(%arg0: i1 {lanefuzz.values = dense<[true, false, false, false, true, true, false, true, true, false, true, false, true, true, false, true, false, true, true, true, true, false, true, true, false, true, true, true, false, true, false, true, true, true, true, false, true, true, true, true, true, true, false, true, false, true, false, true, true, true, false, true, true, false, true, false, false, false, false, false, true, false, true, true]> : tensor<64xi1>}, %arg1: i32 {lanefuzz.values = dense<[2, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 3, 0, 0, 2, 0, 0, 0, 1, 1, 0, 1, 1, 2, 0, 2, 0, 0, 3, 0, 3, 0, 3, 2, 2, 2, 0, 1, 0, 2, 0, 0, 0, 2, 1, 3, 0, 3, 3, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 2]> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[2, 2, 1, 3, 1, 1, 3, 1, 0, 0, 1, 1, 1, 0, 1, 3, 2, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 2, 0, 2, 0, 0, 3, 0, 3, 3, 3, 2, 2, 2, 0, 1, 3, 2, 0, 0, 0, 2, 1, 3, 1, 3, 3, 3, 2, 0, 3, 1, 2, 2, 1, 1, 0, 2]> : tensor<64xi32>}) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.while (%arg3 = %c0_i32) : (i32) -> i32 {
      %1 = llvm.bitcast %arg3 : i32 to vector<2xi16>
      %2 = llvm.bitcast %1 : vector<2xi16> to i32
      %3 = arith.cmpi ult, %arg3, %arg2 : i32
      %4 = arith.andi %3, %arg0 : i1
      scf.condition(%4) %2 : i32
    } do {
    ^bb0(%arg3: i32):
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}
