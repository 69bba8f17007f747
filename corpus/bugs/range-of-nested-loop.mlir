// After an iteration the first result is the argument. int-range-optimizations
// takes it for its first value, 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["int-range-optimizations"], seed = 455899 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "int-range-optimizations takes the result of a loop for its first value",
    in_mlir = true,
    miscompile = ["19", "20", "21"],
    agree = ["22+"],
    triggers = [["for", "for with a result", "pass int-range-optimizations"]],
    seen_on = ["gfx1100"]}
} {
  func.func @range_of_nested_loop(%arg0: i1 {lanefuzz.values = dense<[false, true, false, false, false, true, false, false, false, true, true, true, false, false, false, false, false, false, false, false, false, true, false, true, false, true, false, false, false, false, false, true]> : tensor<32xi1>}, %arg1: i32 {lanefuzz.values = dense<[0, 1, 2, 1619659601, 1695737679, 5, 6, 1695737679, -668233678, 9, 10, 11, 12, -2105096844, 14, 15, 1923601121, 17, 18, 1709623635, 1695737679, 21, 1695737679, 23, 24, 25, 2087277278, -725953274, -265963665, 1010507978, 959598947, 31]> : tensor<32xi32>}, %arg2: f64 {lanefuzz.values = dense<0.000000e+00> : tensor<32xf64>}, %arg3: i32 {lanefuzz.values = dense<1> : tensor<32xi32>}, %arg4: i32 {lanefuzz.values = dense<[2, 1, 2, 0, 0, 3, 2, 0, 0, 1, 3, 3, 2, 0, 3, 2, 0, 2, 1, 0, 0, 1, 0, 3, 2, 3, 0, 0, 0, 0, 0, 1]> : tensor<32xi32>}, %arg5: i64 {lanefuzz.values = dense<[9024441782917971211, -2930146873238952100, -6151728722633703369, 1713803900283308126, 3297122422103270791, 7761878104201278099, -5392306973869412305, -2616329381836478444, -8234081838299366368, 2046189525770487128, 1671626864733889013, 3326063921353075902, 5860580059881552249, -8135614706202282956, 1697776259027374571, -588700635183271128, -6548912848061296315, 5271316537595010276, -1865895134385755933, 2501436796521717219, 8706022760162889262, 3108357989154343890, -9092871195740789236, -5802466032314029043, -8230910014840327925, -4320548867369755386, 5518803430567681045, -7882332474106653930, 6651580129007703147, 1062640552861725187, -1870301820586574293, 1666891771807557217]> : tensor<32xi64>}, %arg6: i1 {lanefuzz.values = dense<[false, false, false, false, false, true, false, false, false, true, false, true, true, true, true, true, true, false, true, false, false, false, true, false, true, true, false, true, true, true, false, false]> : tensor<32xi1>}) -> i32 {
    %cst = arith.constant 5.6085152429658504E+64 : f64
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %c1_i32_1 = arith.constant 1 : i32
    %0:2 = scf.for %arg7 = %c0_i32_0 to %arg3 step %c1_i32_1 iter_args(%arg8 = %c0_i32_0, %arg9 = %arg5) -> (i32, i64)  : i32 {
      %1:2 = scf.for %arg10 = %c0_i32 to %arg4 step %c1_i32 iter_args(%arg11 = %cst, %arg12 = %arg6) -> (f64, i1)  : i32 {
        scf.yield %arg2, %arg0 : f64, i1
      }
      %2 = arith.bitcast %1#0 : f64 to i64
      %3 = arith.extui %1#1 : i1 to i64
      %4 = arith.addi %2, %3 : i64
      %5 = arith.addi %arg9, %4 : i64
      scf.yield %arg1, %5 : i32, i64
    }
    return %0#0 : i32
  }
}
