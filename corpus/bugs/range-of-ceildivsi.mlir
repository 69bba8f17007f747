// The quotient is -1260. int-range-optimizations folds it to 1260, as an old
// expansion would have computed it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["int-range-optimizations"], seed = 792336 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx1201-w64"],
    signature_version = 3,
    signatures = ["miscompile-int-range-optimizations-ceildivsi-16e560", "miscompile-convert-gpu-to-rocdl-ceildivsi-b3436b"],
    triggers = [["ceildivsi", "pass int-range-optimizations"]]}
} {
  func.func @seed1004_mutant2697() -> i16 {
    %c26_i16 = arith.constant 26 : i16
    %c-32768_i16 = arith.constant -32768 : i16
    %0 = arith.ceildivsi %c-32768_i16, %c26_i16 : i16
    return %0 : i16
  }
}
