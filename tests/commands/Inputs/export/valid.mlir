// The lanes below the offset have no source, yet the shuffle is valid there.
module attributes {lanefuzz.config = {target = "gfx90a", opt = 2, isel = "dag", passes = [], threads = 64}} {
  func.func @valid(%x: i32) -> i1 {
    %offset = arith.constant 5 : i32
    %width = arith.constant 64 : i32
    %value, %valid = gpu.shuffle up %x, %offset, %width : i32
    return %valid : i1
  }
}
