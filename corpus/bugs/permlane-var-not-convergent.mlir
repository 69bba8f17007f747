// The permlane runs with all lanes. v_permlane16_var_b32 is not marked
// convergent, and machine-sink moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 244931 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "permlane16.var and permlane64 are not convergent in machine code, so they are moved",
    link = "https://github.com/llvm/llvm-project/pull/182162",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [
      ["permlane16_var", "branch"],
      ["permlane16_var", "loop"],
      ["permlane64", "branch"],
      ["permlane64", "loop"]],
    passes_with = {opt = 0},
    triggers = [
      ["permlane16_var", "permlane16_var used in a deeper region"],
      ["permlane64", "permlane64 used in a deeper region"]],
    seen_on = ["gfx1201", "gfx1201-w64"]}
} {
  func.func @permlane_var_not_convergent(%arg0: i32, %arg1: memref<4xi32>, %arg2: i32, %arg3: i32, %arg4: i1) {
    %c2 = arith.constant 2 : index
    %false = arith.constant false
    %false_0 = arith.constant false
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane16.var"(%arg2, %arg3, %arg0, %false, %false_0) : (i32, i32, i32, i1, i1) -> i32
    scf.if %arg4 {
      memref.store %0, %arg1[%c2] : memref<4xi32>
    }
    return
  }
}

// -----

// permlane64 must run with all lanes on. It is sunk into the branch, where the
// lanes that it reads may be off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 467513 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"]}
} {
  func.func @permlane_var_not_convergent_2(%arg0: memref<2xi32> {lanefuzz.values = dense<"0x00000080FFFFFF7FFEFFFFFF1F000000020000000200000000010000FFFFFFFF0000008002000000001000000200000000000000FEFFFFFF0000008000000080000000FEFFFFFF01FFFFFF7FC0FFFFFF01000000000000000200000002000000FF01000040000000FEFFFFFFFEFFFFFF02000000FFFFFFFF00000080F0FFFFFF000000800000000000000080000000F0C0FFFFFF01000000FFFFFF7F000000000100000000010000FEFFFFFFFFFFFFFF00040000FFFFFF3F00000000FFFFFFFFFFFFFF7F00000080FFFFFFFF00000000020000000100000001000000FEFFFFFFFEFFFFFF000000FF00010000FEFFFFFFFFFFFF7F0008000000000080FFFFFF7F0000008000000000000000FC00040000FFFFFF7F0100000000C0FFFF00000080FFFF7F003F000000FFFFFF7FFFFFFFFFFEFFFFFF00F0FFFF000000FCFFFFFFFFFFFFFFFFFFFFFF1F0000008001000000FF0F000000000000000000E00F000000FEFFFFFF01000000000000020100000000000000FF7F0000FFFFFF0F01000000010000000100000000000080FEFFFFFF00000080FFFFFFFF01000000F0FFFFFF010000000200000001000000000000800F00000000000000000000FEFEFFFFFF00000000FFFFFFFFFEFFFFFFFF070000FFFFFF7F0000000000000000FFFFFF0F02000000FFFFFFFFFFFFFFFF0200000000000080F8FFFFFF00000080FFFFFF7F"> : tensor<64x2xi32>}, %arg1: i32 {lanefuzz.values = dense<[-2, 6, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, 1, 0, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, 7, 3, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, 0, 2, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14]> : tensor<64xi32>}, %arg2: i1 {lanefuzz.values = dense<[false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]> : tensor<64xi1>}, %arg3: index {lanefuzz.values = dense<1> : tensor<64xindex>}) {
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp8"(%arg1, %c0_i32) : (i32, i32) -> i32
    %1 = llvm.call_intrinsic "llvm.amdgcn.permlane64"(%0) : (i32) -> i32
    scf.if %arg2 {
      memref.store %1, %arg0[%arg3] : memref<2xi32>
    }
    return
  }
}
