// Each mode of gpu.shuffle, as wide as the wave, on each backend.

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx1100", "sm_90", "spirv-w32"]}} {
  func.func @xor(%x: i32) -> i32 {
    %offset = arith.constant 5 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle xor %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @idx(%x: i32) -> i32 {
    %offset = arith.constant 19 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle idx %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @up(%x: i32) -> i32 {
    %offset = arith.constant 3 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle up %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @down(%x: i32) -> i32 {
    %offset = arith.constant 6 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle down %x, %offset, %width : i32
    return %moved : i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx942", "spirv-w64"]}} {
  func.func @xor(%x: i32) -> i32 {
    %offset = arith.constant 37 : i32
    %width = arith.constant 64 : i32
    %moved, %valid = gpu.shuffle xor %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @idx(%x: i32) -> i32 {
    %offset = arith.constant 51 : i32
    %width = arith.constant 64 : i32
    %moved, %valid = gpu.shuffle idx %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @up(%x: i32) -> i32 {
    %offset = arith.constant 3 : i32
    %width = arith.constant 64 : i32
    %moved, %valid = gpu.shuffle up %x, %offset, %width : i32
    return %moved : i32
  }

  func.func @down(%x: i32) -> i32 {
    %offset = arith.constant 38 : i32
    %width = arith.constant 64 : i32
    %moved, %valid = gpu.shuffle down %x, %offset, %width : i32
    return %moved : i32
  }
}
