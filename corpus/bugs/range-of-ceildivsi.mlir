// The quotient is -1260. int-range-optimizations folds it to 1260, as an old
// expansion would have computed it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["int-range-optimizations"], seed = 792336 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "int-range-optimizations folds ceildivsi of INT_MIN with the wrong sign",
    link = "https://github.com/llvm/llvm-project/pull/215696",
    in_mlir = true,
    miscompile = ["20+"],
    agree = ["19"],
    needs = [["ceildivsi", "pass int-range-optimizations"]],
    passes_with = {passes = []}}
} {
  func.func @range_of_ceildivsi() -> i16 {
    %c26_i16 = arith.constant 26 : i16
    %c-32768_i16 = arith.constant -32768 : i16
    %0 = arith.ceildivsi %c-32768_i16, %c26_i16 : i16
    return %0 : i16
  }
}
