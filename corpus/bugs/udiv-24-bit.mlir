// A sign-extended negative dividend is a large unsigned number. SelectionDAG
// takes its sign bits for zeros, divides in floats and keeps 15 bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 923032 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG does an unsigned division of a sign-extended value in 24-bit floats",
    link = "https://github.com/llvm/llvm-project/issues/194829",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["O0", "divui"], ["O0", "remui"], ["O0", "ceildivui"]],
    passes_with = {opt = 2}}
} {
  func.func @udiv_24_bit(%arg0: i16) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.extsi %arg0 : i16 to i32
    %1 = gpu.lane_id
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.addi %2, %c1_i32 : i32
    %4 = arith.divui %0, %3 : i32
    return %4 : i32
  }
}

// -----

// The dividend is near 2^32. At O0 the division is done in 24-bit floats,
// since its upper bits are all sign bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 871069 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @udiv_24_bit_2() -> i32 {
    %c-18465_i32 = arith.constant -18465 : i32
    %c1_i32 = arith.constant 1 : i32
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_cast %thread_id_x : index to i32
    %1 = arith.addi %0, %c1_i32 : i32
    %2 = arith.divui %c-18465_i32, %1 : i32
    return %2 : i32
  }
}
