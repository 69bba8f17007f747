// The high word of the result is all ones. si-fold-operands folds the `or` of
// that word with -1 to the word itself.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "si-fold-operands folds an or with -1 to its other operand",
    link = "https://github.com/llvm/llvm-project/pull/189655",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["ori"], ["inverse_ballot"]]}
} {
  func.func @or_minus_one(%arg0: i64) -> i64 {
    %c-7_i64 = arith.constant -7 : i64
    %0 = arith.ori %arg0, %c-7_i64 : i64
    return %0 : i64
  }
}

// -----

// The mask is all ones, so the result is true. si-fold-operands folds the `or`
// of two lane masks to the other one.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 240532 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @or_minus_one_2(%arg0: i1) -> i1 {
    %c-1_i32 = arith.constant -1 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-1_i32) : (i32) -> i1
    %1 = arith.maxui %0, %arg0 : i1
    return %1 : i1
  }
}

// -----

// The high word of the xor is all ones, and so is that of the result.
// si-fold-operands folds that word's `or` to its other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 178811 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @or_minus_one_3(%arg0: i64, %arg1: i64) -> i64 {
    %c-2_i64 = arith.constant -2 : i64
    %0 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i64) -> i64
    %1 = arith.xori %0, %c-2_i64 : i64
    %2 = arith.ori %arg1, %1 : i64
    return %2 : i64
  }
}
