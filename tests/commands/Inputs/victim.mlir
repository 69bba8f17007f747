// The stand-in drivers misbehave on @victim. The other two show that it costs
// no more than itself, and @after takes each kind of argument.

module attributes {lanefuzz.config = {opt = 2, isel = "dag", passes = [], threads = 64,
                                      known_size = true, native_reductions = false}} {
  func.func @before(%x: i32) -> i32 {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle xor %x, %one, %width : i32
    return %moved : i32
  }

  func.func @victim(%x: i32, %y: i32) -> i32 {
    %sum = arith.addi %x, %y : i32
    %product = arith.muli %sum, %y : i32
    return %product : i32
  }

  func.func @after(%x: i64, %wide: i64 {lanefuzz.uniform}, %narrow: i8 {lanefuzz.uniform},
                   %m: memref<3xi8>) -> i64 {
    %two = arith.constant 2 : index
    memref.store %narrow, %m[%two] : memref<3xi8>
    %sum = arith.addi %x, %wide : i64
    return %sum : i64
  }
}
