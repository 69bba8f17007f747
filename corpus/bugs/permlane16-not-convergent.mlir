// permlane16 must run with the lanes that reach it. It is moved to where other
// lanes are on.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 744896 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "permlane16 is not convergent in machine code, so it is hoisted or sunk",
    link = "https://github.com/llvm/llvm-project/pull/142962",
    miscompile = ["19", "20"],
    agree = ["21+"],
    triggers = [
      ["permlane16", "permlane16 in a loop"],
      ["permlane16", "permlane16 used in a deeper region"]],
    seen_on = ["gfx1030", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64"]}
} {
  func.func @permlane16_not_convergent(%arg0: i32 {lanefuzz.uniform, lanefuzz.values = dense<5> : tensor<1xi32>}, %arg1: i32 {lanefuzz.uniform, lanefuzz.values = dense<59166> : tensor<1xi32>}, %arg2: i32 {lanefuzz.values = dense<[0, 0, 2, 3, 4, 5, 0, 7, 8, 9, 10, 11, 12, 13, 0, 15, 16, 17, 18, 19, 20, 21, 0, 23, 24, 0, 26, 27, 28, 29, 30, 0]> : tensor<32xi32>}, %arg3: i32 {lanefuzz.values = dense<[0, 0, 1, 1, 1, 1, 0, 3, 3, 2, 1, 3, 1, 2, 0, 1, 3, 2, 2, 3, 2, 1, 0, 2, 2, 0, 2, 2, 2, 2, 2, 0]> : tensor<32xi32>}, %arg4: i32 {lanefuzz.values = dense<[-1178082971, 157163106, 276715483, -1030791146, -301865011, 715014888, 907477156, -1100695181, 294644489, -682955710, 416919208, -398152199, -1168207866, 289837276, -2017204524, 851606689, -1316962454, 1294465011, 685540753, 1227881646, -2069662297, -1097981443, -2061602395, 1154685159, -861493832, -679780682, -129700179, 301974405, 1181912786, -1446997017, 124500484, -117886999]> : tensor<32xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg5 = %c0_i32 to %arg3 step %c1_i32 iter_args(%arg6 = %c0_i32) -> (i32)  : i32 {
      %false = arith.constant false
      %false_0 = arith.constant false
      %1 = llvm.call_intrinsic "llvm.amdgcn.permlane16"(%arg4, %arg2, %arg0, %arg1, %false, %false_0) : (i32, i32, i32, i32, i1, i1) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
