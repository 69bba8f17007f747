// The quotient of the most negative number and a positive one is negative. The
// expansion negates the dividend, which overflows.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 790394 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "The expansion of arith.ceildivsi negates INT_MIN and gives the wrong sign",
    link = "https://github.com/llvm/llvm-project/issues/106519",
    in_mlir = true,
    miscompile = ["20"],
    agree = ["21+"],
    triggers = [["ceildivsi"]],
    seen_on = ["gfx1030-w64", "gfx1100", "gfx1201-w64", "gfx950"]}
} {
  func.func @ceildivsi_most_negative(%arg0: i32 {lanefuzz.values = dense<[0, 33554431, 2, 0, 2147483647, 2, -1, 1, -262144, 4194304, -2147483648, 131071, -1, 2, 1, 2, 2, 1, -2, 2, -2, -1, 0, 0, -2, 4096, 2, -1048576, 16383, 2147483647, -536870912, 1, -32, 32767, 127, 0, 2147483647, 0, 0, -8192, 0, 1, -2, 1, -2, -2147483648, 0, -2, -32768, 0, -8192, 32767, 1048576, 2147483647, 2147483647, -1, 1, -512, 0, -1, 1, -1, 2, -2]> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<[1259431869, -1562135267, -1827675425, 365412761, -522215501, -299395423, 1418054557, -311439991, -687692226, 1230525206, 494829278, 1993145538, -1119394212, 1151067804, 1626433158, 2145907516, 649495293, -1082941940, -847238737, 2112150015, -406706871, 244750769, 1265612472, -747454919, 2069074408, -1122475320, 1722196760, 1115176180, -401310590, 1877391694, 2096554880, 397447276, 2035047010, -270808229, 302035470, 1280964165, -1067979999, -1443191758, 913822338, 1090364980, -182361348, -1263326014, 99688332, 176771616, -1163344451, 380986036, 579203248, 119545721, 662491441, -744167787, -438435021, -2030737905, 1959118493, -1502947544, -402576643, 504692670, -1823905815, 247317327, -513901854, -1903791156, -1691400969, -444323674, 224383315, 582851266]> : tensor<64xi32>}) -> i32 {
    %0 = arith.ceildivsi %arg0, %arg1 : i32
    return %0 : i32
  }
}

// -----

// As the first case, for NVIDIA. The expansion negates the dividend,
// which overflows.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 30847 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["20"],
    agree = ["21+"],
    unsupported = ["19"],
    triggers = [["ceildivsi"]],
    seen_on = ["sm_80", "sm_90"]}
} {
  func.func @ceildivsi_most_negative_2(%arg0: i32 {lanefuzz.values = dense<[2147483647, -2147483648, 1, 262143, -2147483648, 2047, 2147483647, -268435456, 2, -2147483648, 2147483647, -2, 0, 32768, -2147483648, -1, 2147483647, 536870911, -4194304, 0, 524287, 0, 0, 2147483647, 2147483647, -2, 2, -2, 2, 2, -1, 2]> : tensor<32xi32>}, %arg1: i32 {lanefuzz.values = dense<62> : tensor<32xi32>}) -> i32 {
    %0 = arith.ceildivsi %arg0, %arg1 : i32
    return %0 : i32
  }
}
