// The division needs 32 bits out of a 64-bit product. GlobalISel takes them
// with a v_bfe_u32 of width 32, which the hardware reads as width 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 864746 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel emits v_bfe with width 32, which the hardware takes for 0",
    link = "https://github.com/llvm/llvm-project/pull/215457",
    miscompile = ["19", "20", "21", "22", "23"],
    agree = ["24+"],
    needs = [["GlobalISel"]],
    emits = "v_bfe_[iu]32 .*, 32$",
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_bfe_width_32(%arg0: i32 {lanefuzz.values = dense<[-24028856, -1575358, -2, -2, -2, -2, -2, -2, -2, -2, -2, -2, -2, -2, -8025259, -2, -2, -4442998, -2, -2, -2, -2, -2, -2, -27626744, -2, -26361041, -2, -3634848, -7874756, -2, -6701221, -7035935, -2, -2, -2, -2, -2, -2, -2, -24778363, -2, -25644989, -18770878, -2, -23538499, -2, -24007781, -9957482, -2, -2, -2, -2, -2, -2, -2, -18249662, -12554028, -2, -4266852, -19217665, -2, -14943309, -2]> : tensor<64xi32>}) -> i32 {
    %c65536_i32 = arith.constant 65536 : i32
    %0 = arith.divsi %c65536_i32, %arg0 : i32
    return %0 : i32
  }
}

// -----

// The high half of the first product is sign-extended by a v_bfe of the width
// 32, which gives 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 257729 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22", "23"],
    agree = ["20", "24+"],
    needs = [["GlobalISel", "O0", "no branch", "no loop"]],
    emits = "v_bfe_[iu]32",
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_bfe_width_32_2(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %low, %high = arith.mulsi_extended %arg2, %arg1 : i32
    %low_0, %high_1 = arith.mulsi_extended %high, %arg0 : i32
    return %high_1 : i32
  }
}

// -----

// The high half of the product is sign-extended by a v_bfe of the width 32,
// which gives 0.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 437103 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["21", "22", "23"],
    agree = ["19", "20", "24+"],
    needs = [["GlobalISel", "O0", "no branch", "no loop"]],
    emits = "v_bfe_[iu]32",
    passes_with = {isel = "dag"}}
} {
  func.func @gisel_bfe_width_32_3(%arg0: i32) -> i64 {
    %low, %high = arith.mului_extended %arg0, %arg0 : i32
    %0 = arith.extsi %high : i32 to i64
    return %0 : i64
  }
}
