// A shuffle narrower than the warp gets the wrong clamp.
module attributes {lanefuzz.config = {target = "sm_80", opt = 2, isel = "dag", passes = [], threads = 4}} {
  func.func @clamped(%x: i32) -> i32 {
    %one = arith.constant 1 : i32
    %width = arith.constant 4 : i32
    %value, %valid = gpu.shuffle up %x, %one, %width : i32
    return %value : i32
  }
}
