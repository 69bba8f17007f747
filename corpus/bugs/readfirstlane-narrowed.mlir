// readfirstlane runs before the loop, with all lanes on. instcombine narrows
// it to the one element that is used, and puts the new call at that use, in
// the loop.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 624360 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "instcombine narrows readfirstlane of a vector and moves the call into a loop",
    miscompile = ["22+"],
    unsupported = ["19", "20", "21"],
    needs = [["readfirstlane of a vector", "loop"], ["readfirstlane of a vector", "branch"]],
    passes_with = {opt = 0},
    triggers = [
      ["readfirstlane", "readfirstlane of a vector", "readfirstlane used in a deeper region"]],
    seen_on = ["gfx1030-w64"]}
} {
  func.func @readfirstlane_narrowed(%arg0: vector<2xi16> {lanefuzz.values = dense<"0xBE64F2FB8954BBB5D52AD4DB627CDFB280192E84B1BE5126CA78489100001F318384519D060894C1A33BEF2D1BDC4A2E7DD774CDFCCC0C520728237737B9529F945C76EC2FD0EB07E99B30F98DED5DA31671A78BFBA53BBEEB43678553944236A53F49E029B9418F25FAB0D408F61AB7BC64757F8C03B9F561F38E971ADAE50BCE69F4782CE2A491336B8A0870172D09D8D22A138CDCF3CD422DA8DCA729A8E5846C461C7FA09B3744165D34E8C81709ABEC8965F44A06C360A817F5A80FD246356F39B0AE1E9BD575CA8BAF425C8A67A73F4E24C70829251C2EC59C35B5953BBE391F13662874615E46CF0DD592EA4E1D77611866D6D9079D3278ECE02E67EA"> : tensor<64x2xi16>}, %arg1: i32 {lanefuzz.values = dense<[-1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, 0, -1905513842, 0, -1905513842, -1905513842, -1905513842, -1905513842, 0, -1905513842, 0, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, 0, -813577125, 0, -1905513842, -1905513842, 0, -1905513842, -1905513842, 0, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, 0, 0, -1905513842, -1905513842, 0, -1905513842, -1905513842, -1905513842, -1905513842, -1905513842, 0, -1905513842, -1905513842, 0, -1905513842, -1905513842, -1905513842, 0, -1905513842]> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[2, 2, 2, 2, 2, 3, 1, 2, 1, 2, 2, 2, 2, 0, 2, 0, 2, 2, 3, 2, 2, 2, 2, 2, 3, 2, 2, 2, 2, 2, 2, 1, 3, 0, 2, 2, 1, 2, 2, 1, 2, 2, 2, 3, 2, 0, 1, 3, 2, 0, 2, 2, 2, 2, 2, 0, 2, 2, 0, 2, 2, 2, 0, 2]> : tensor<64xi32>}, %arg3: i32 {lanefuzz.values = dense<[0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]> : tensor<64xi32>}, %arg4: i32 {lanefuzz.values = dense<[136683789, 1534921555, 1514026437, -391313086, -228310813, -1360101699, 1918708838, 1931339610, 221027683, 1221031412, 1518180326, -118732861, -853597144, -1169251091, -2048010993, -2104536001, 527946341, 1967907799, 302111939, 966718998, -1337801744, 1011549991, 922762434, -1379005106, -1220637268, 1616476437, 2094250394, -1686954606, 119789946, -948118867, 1888495481, -699151278, 181150069, -382054645, 1981882280, -1137792385, -1370007090, 2053210560, -2126860606, 904031144, -1745266755, 413925233, 1324431633, 1968096948, -1341366360, -2136574804, -44448031, -1264198401, 414149035, -169048285, 1403987640, 759923880, -850856445, -1594459583, 314457857, 1578699994, 393601310, -576437717, -94673220, -348439512, -145929402, -882906081, -1663215813, -103418663]> : tensor<64xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = rocdl.readfirstlane %arg0 : vector<2xi16>
    %1 = scf.for %arg5 = %arg3 to %arg2 step %c1_i32 iter_args(%arg6 = %arg4) -> (i32)  : i32 {
      %2 = llvm.bitcast %0 : vector<2xi16> to i32
      %3 = arith.trunci %2 : i32 to i8
      %4 = arith.extui %3 : i8 to i32
      %5 = arith.addi %4, %arg1 : i32
      scf.yield %5 : i32
    }
    return %1 : i32
  }
}
