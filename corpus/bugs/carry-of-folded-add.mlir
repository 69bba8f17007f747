// The last carry is that of adding one bit. The addition before it is folded
// into the add with carry, and its overflow gets into that carry.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 574270 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "SelectionDAG folds an add into an add with carry and changes the carry out",
    link = "https://github.com/llvm/llvm-project/pull/204362",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["addui_extended"], ["uadd_sat"], ["usub_sat"]],
    emits = "v_(addc|subb|add_co_ci|sub_co_ci)"}
} {
  func.func @carry_of_folded_add(%arg0: i32, %arg1: i32, %arg2: i32) -> i1 {
    %sum, %overflow = arith.addui_extended %arg2, %arg0 : i32, i1
    %0 = arith.addi %sum, %arg1 : i32
    %1 = arith.extui %overflow : i1 to i32
    %sum_0, %overflow_1 = arith.addui_extended %1, %0 : i32, i1
    return %overflow_1 : i1
  }
}

// -----

// The sum saturates only if the product is all ones. The product's last
// addition is folded into the add with carry, and its overflow is taken for
// that.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 744767 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22"],
    agree = ["19", "20", "21", "23+"]}
} {
  func.func @carry_of_folded_add_2(%arg0: i64, %arg1: i64) -> i64 {
    %c1_i64 = arith.constant 1 : i64
    %0 = arith.muli %arg1, %arg0 : i64
    %1 = llvm.intr.uadd.sat(%0, %c1_i64) : (i64, i64) -> i64
    return %1 : i64
  }
}

// -----

// The carry is that of adding 49. The product's last addition is folded into
// the add with carry, and its overflow gets into that carry.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 877621 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22"],
    agree = ["20", "21", "23+"]}
} {
  func.func @carry_of_folded_add_3(%arg0: i64, %arg1: i64, %arg2: memref<4xi32>, %arg3: i64, %arg4: i32, %arg5: i32) -> i1 {
    %c3 = arith.constant 3 : index
    %c49_i64 = arith.constant 49 : i64
    %0 = arith.muli %arg0, %arg1 : i64
    %sum, %overflow = arith.addui_extended %0, %c49_i64 : i64, i1
    %1 = arith.cmpi eq, %arg3, %sum : i64
    %2 = scf.if %1 -> (i32) {
      scf.yield %arg5 : i32
    } else {
      scf.yield %arg4 : i32
    }
    memref.store %2, %arg2[%c3] : memref<4xi32>
    return %overflow : i1
  }
}
