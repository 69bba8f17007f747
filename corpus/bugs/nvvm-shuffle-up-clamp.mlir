// Lanes 3 to 7 read three lanes down. convert-gpu-to-nvvm gives shfl.sync.up
// the clamp 32 - width instead of 0, so they keep their own values.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 797178 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-nvvm gives gpu.shuffle up the wrong clamp when width is below 32",
    in_mlir = true,
    miscompile = ["19+"],
    needs = [["shuffle up", "no far offset"]],
    passes_without = ["shuffle"],
    triggers = [["row gpu.shuffle up", "shuffle", "shuffle up with its second result"]],
    seen_on = ["sm_80", "sm_90"]}
} {
  func.func @nvvm_shuffle_up_clamp(%arg0: i32 {lanefuzz.values = dense<[941154459, 2008127095, -1610613059, 2026079456, 647046040, -362998602, 1255556722, 1527822424, -47247848, -803094652, 1475536908, -1556356155, 1382726415, 185412730, 371588653, -310157785, -660732098, -1391550713, 1119993634, -52690850, -144998179, 149044065, -899499121, -163095849, 1871361166, 222061745, -2111560997, -1545784740, -74038524, -682808537, 421914244, 1685035784]> : tensor<32xi32>}, %arg1: i1 {lanefuzz.values = dense<[true, true, true, true, true, true, true, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false]> : tensor<32xi1>}, %arg2: i32 {lanefuzz.values = dense<[665893119, 2025148221, -632633881, -614180350, -707065016, 487573891, -2022493822, 1535340489, -1022755618, -362684751, -1880147974, -791571681, -1900884311, 747551034, -1122957752, 487218456, -394926134, -267410505, -350749302, 1387210553, -1237383620, -575329975, 384548618, 1414590506, 1109509222, 1940225573, -2139744653, -535508310, 1339158362, -2090501247, 1312913416, 1974931189]> : tensor<32xi32>}) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %c8_i32 = arith.constant 8 : i32
    %0 = scf.if %arg1 -> (i32) {
      %shuffleResult, %valid = gpu.shuffle  up %arg0, %c3_i32, %c8_i32 : i32
      scf.yield %shuffleResult : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0 : i32
  }
}

// -----

// With the offset 0, lane 0 is its own valid source. convert-gpu-to-nvvm gives
// shfl.sync.up the clamp 31, so `valid` is false.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 884173 : i64, target = "sm_90", threads = 1 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["19+"]}
} {
  func.func @nvvm_shuffle_up_clamp_2(%arg0: i32 {lanefuzz.values = dense<0> : tensor<1xi32>}, %arg1: i32) -> i1 {
    %c1_i32 = arith.constant 1 : i32
    %shuffleResult, %valid = gpu.shuffle  up %arg1, %arg0, %c1_i32 : i32
    return %valid : i1
  }
}
