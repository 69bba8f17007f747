// ds_bpermute reads a lane that the partial wave lacks. The ISA gives 0, and
// LLVM makes it a readlane.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 622293 : i64, target = "gfx1100-w64", threads = 35 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "instcombine turns ds_bpermute from a lane that a partial wave lacks into readlane",
    "spec-gap" = ["21+"],
    agree = ["19", "20"],
    needs = [["ds_bpermute", "no branch", "no loop"]],
    passes_with = {opt = 0}}
} {
  func.func @bpermute_partial_wave(%arg0: i32 {lanefuzz.values = dense<[-2027093013, 513378461, 1771748324, 53749180, 460876822, 861554741, -1409683758, 1583497353, 150556974, 1815852257, 480234231, 1451711373, 1888465267, -1007486537, -38183068, 1063945407, -1399446581, 1488401231, -1117377340, 225150559, 609047087, 803795080, -1366208730, -607038994, -1560896507, -1489108195, 2050447499, 1176252122, -147201559, 2021935938, -2103117251, -397631131, -1140141885, 1324279479, 1427496131]> : tensor<35xi32>}, %arg1: i32 {lanefuzz.uniform, lanefuzz.values = dense<56> : tensor<1xi32>}) -> i32 {
    %0 = rocdl.ds_bpermute %arg1, %arg0 : (i32, i32) -> i32
    return %0 : i32
  }
}
