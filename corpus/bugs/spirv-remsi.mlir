// The remainder has the sign of the dividend. convert-gpu-to-spirv finds that
// sign by x == abs(x), which holds for the most negative number too. MLIR 19
// fails earlier, on the entry point's interface.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 299364 : i64, target = "spirv-w8", threads = 8 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "convert-gpu-to-spirv gives arith.remsi of INT_MIN the wrong sign",
    in_mlir = true,
    miscompile = ["19+"],
    needs = [["remsi"]],
    passes_without = ["remsi"],
    triggers = [["remsi"]],
    seen_on = ["spirv-w128", "spirv-w16", "spirv-w32", "spirv-w4", "spirv-w64", "spirv-w8"]}
} {
  func.func @spirv_remsi(%arg0: i64 {lanefuzz.values = dense<[-9223372036854775808, 2, 4194303, 9223372036854775807, -9223372036854775808, -4194304, -4611686018427387904, 1]> : tensor<8xi64>}, %arg1: i64 {lanefuzz.values = dense<[6405190161618944751, -2122576698933268641, -3387627293040078921, -7290488611721573704, 7614196593053285449, -2272265854546854624, -600040997507445956, 9043499424361983750]> : tensor<8xi64>}) -> i64 {
    %0 = arith.remsi %arg0, %arg1 : i64
    return %0 : i64
  }
}
