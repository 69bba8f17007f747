// The loop carries a uniform argument at first, and then a ballot of true.
// That ballot is a copy of EXEC, and its register is replaced by EXEC
// everywhere, so the argument is written to EXEC.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 400621 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "si-optimize-exec-masking-pre-ra replaces a loop-carried ballot by EXEC and writes it",
    hang = ["19+"],
    needs = [["ballot of a uniform value", "loop"]]}
} {
  func.func @ballot_becomes_exec(%arg0: i32 {lanefuzz.uniform, lanefuzz.values = dense<446156553> : tensor<1xi32>}, %arg1: i32 {lanefuzz.values = dense<[0, 0, 1, 3, 0, 1, 0, 2, 0, 3, 2, 3, 0, 0, 0, 0, 3, 1, 0, 2, 0, 3, 0, 1, 3, 2, 1, 3, 2, 3, 1, 3]> : tensor<32xi32>}, %arg2: i32 {lanefuzz.values = dense<[-613019798, 2011872316, -1825151490, 378604588, -2006830681, -730199409, 1884909340, 36792597, -1710881264, 1253195578, 1231105066, -1163808598, -400720486, 1338490608, -1318255095, -1297688364, 1312096381, 1574695081, -775496481, 938596264, 1863495819, 1510388063, -935896827, -1320937908, -1036220786, 884775064, 856767254, 229080464, -2029981493, -734995141, -1980786649, -774025845]> : tensor<32xi32>}) -> i32 {
    %true = arith.constant true
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0:2 = scf.for %arg3 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg4 = %arg0, %arg5 = %arg2) -> (i32, i32)  : i32 {
      %1 = arith.addi %arg0, %arg4 : i32
      %2 = rocdl.ballot %true : i32
      scf.yield %2, %1 : i32, i32
    }
    return %0#1 : i32
  }
}

// -----

// This must give valid machine code. The register of a ballot of true is
// replaced by EXEC everywhere, so a VGPR is copied to EXEC.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 96908 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19+"]}
} {
  func.func @ballot_becomes_exec_2(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32 {lanefuzz.uniform}) -> i32 {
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
