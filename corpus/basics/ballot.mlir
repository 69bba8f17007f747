// Each width of ballot on each backend. LLVM refuses i32 in a wave64, and NVIDIA
// needs every lane to arrive.

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx1100", "sm_90", "spirv-w8", "spirv-w64"]}} {
  func.func @ballot_i32(%take: i1) -> i32 {
    %mask = gpu.ballot %take : i32
    return %mask : i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx942", "gfx1100", "gfx1100-w64", "sm_90", "spirv-w8", "spirv-w64"]}} {
  func.func @ballot_i64(%take: i1) -> i64 {
    %mask = gpu.ballot %take : i64
    return %mask : i64
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx1100", "spirv-w32"]}} {
  func.func @ballot_i32_in_a_branch(%enter: i1, %take: i1, %out: memref<i32>) {
    scf.if %enter {
      %mask = gpu.ballot %take : i32
      memref.store %mask, %out[] : memref<i32>
    }
    return
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx942", "spirv-w64"]}} {
  func.func @ballot_i64_in_a_branch(%enter: i1, %take: i1, %out: memref<i64>) {
    scf.if %enter {
      %mask = gpu.ballot %take : i64
      memref.store %mask, %out[] : memref<i64>
    }
    return
  }
}
