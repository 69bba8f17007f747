// MLIR sinks the shuffle into the branch.
module attributes {lanefuzz.config = {target = "spirv-w8", opt = 2, isel = "dag", passes = ["control-flow-sink"], threads = 8}} {
  func.func @sunk_early(%x: i32, %take: i1, %out: memref<i32>) {
    %mask = arith.constant 1 : i32
    %width = arith.constant 8 : i32
    %value, %valid = gpu.shuffle xor %x, %mask, %width : i32
    scf.if %take {
      memref.store %value, %out[] : memref<i32>
    }
    return
  }
}
