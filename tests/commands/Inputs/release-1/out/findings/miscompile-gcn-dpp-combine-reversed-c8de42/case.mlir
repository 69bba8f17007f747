module attributes {lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 0 : i64, target = "gfx942", threads = 64 : i64}} {
  func.func @subrev(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = amdgpu.dpp %c0_i32 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = arith.subi %arg0, %0 : i32
    return %1 : i32
  }
}
