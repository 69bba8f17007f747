// The loop carries a uniform argument at first, and then a ballot of true.
// That ballot is a copy of EXEC, and its register is replaced by EXEC
// everywhere, so the argument is written to EXEC.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 400621 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    hang = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030"],
    signature_version = 3,
    signatures = ["miscompile-si-optimize-exec-masking-pre-ra-loop-cf6436", "miscompile-llvm-ballot-divergence-fec066"],
    triggers = [["ballot", "ballot in a loop", "ballot of a uniform value"]]}
} {
  func.func @seed1001_program4678(%arg0: i32 {lanefuzz.uniform, lanefuzz.values = dense<446156553> : tensor<1xi32>}, %arg1: i32 {lanefuzz.values = dense<[0, 0, 1, 3, 0, 1, 0, 2, 0, 3, 2, 3, 0, 0, 0, 0, 3, 1, 0, 2, 0, 3, 0, 1, 3, 2, 1, 3, 2, 3, 1, 3]> : tensor<32xi32>}, %arg2: i32 {lanefuzz.values = dense<[-613019798, 2011872316, -1825151490, 378604588, -2006830681, -730199409, 1884909340, 36792597, -1710881264, 1253195578, 1231105066, -1163808598, -400720486, 1338490608, -1318255095, -1297688364, 1312096381, 1574695081, -775496481, 938596264, 1863495819, 1510388063, -935896827, -1320937908, -1036220786, 884775064, 856767254, 229080464, -2029981493, -734995141, -1980786649, -774025845]> : tensor<32xi32>}) -> i32 {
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
