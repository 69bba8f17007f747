// A lane whose loop runs no iteration gets a variable that was never set.
module attributes {lanefuzz.config = {target = "spirv-w4", passes = [], threads = 4}} {
  func.func @unset(%x: i32) -> i32 {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %trips = gpu.thread_id x
    %result = scf.for %i = %zero to %trips step %one iter_args(%product = %x) -> i32 {
      %next = arith.muli %product, %x : i32
      scf.yield %next : i32
    }
    return %result : i32
  }
}
