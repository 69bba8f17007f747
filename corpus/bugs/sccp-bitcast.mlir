// The two bitcasts give back the loop variable. sccp copies that variable's
// first value and never looks again, so the result becomes 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["sccp"], seed = 914115 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "sccp takes a value that goes through llvm.bitcast and back for a constant",
    link = "https://github.com/llvm/llvm-project/pull/194372",
    in_mlir = true,
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    needs = [["bitcast", "pass sccp", "branch"], ["bitcast", "pass sccp", "loop"]],
    passes_with = {passes = []}}
} {
  func.func @sccp_bitcast(%arg0: i1 {lanefuzz.values = dense<[true, false, false, false, true, true, false, true, true, false, true, false, true, true, false, true, false, true, true, true, true, false, true, true, false, true, true, true, false, true, false, true, true, true, true, false, true, true, true, true, true, true, false, true, false, true, false, true, true, true, false, true, true, false, true, false, false, false, false, false, true, false, true, true]> : tensor<64xi1>}, %arg1: i32 {lanefuzz.values = dense<[2, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 3, 0, 0, 2, 0, 0, 0, 1, 1, 0, 1, 1, 2, 0, 2, 0, 0, 3, 0, 3, 0, 3, 2, 2, 2, 0, 1, 0, 2, 0, 0, 0, 2, 1, 3, 0, 3, 3, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 2]> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[2, 2, 1, 3, 1, 1, 3, 1, 0, 0, 1, 1, 1, 0, 1, 3, 2, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 2, 0, 2, 0, 0, 3, 0, 3, 3, 3, 2, 2, 2, 0, 1, 3, 2, 0, 0, 0, 2, 1, 3, 1, 3, 3, 3, 2, 0, 3, 1, 2, 2, 1, 1, 0, 2]> : tensor<64xi32>}) -> i32 {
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

// -----

// The value that leaves the branch goes through two bitcasts unchanged. sccp
// takes it for the constant of one arm.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["sccp"], seed = 812318 : i64, target = "sm_90", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"]}
} {
  func.func @sccp_bitcast_2(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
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
