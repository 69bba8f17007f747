// The dividend is near 2^32. At O0 the division is done in 24-bit floats,
// since its upper bits are all sign bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 871069 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 3,
    signatures = ["miscompile-selectiondag-thread_id-302d39"],
    triggers = [["O0", "thread_id", "thread_id into operand 0 of index_cast"]]}
} {
  func.func @seed20261226_program3311() -> i32 {
    %c-18465_i32 = arith.constant -18465 : i32
    %c1_i32 = arith.constant 1 : i32
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_cast %thread_id_x : index to i32
    %1 = arith.addi %0, %c1_i32 : i32
    %2 = arith.divui %c-18465_i32, %1 : i32
    return %2 : i32
  }
}
