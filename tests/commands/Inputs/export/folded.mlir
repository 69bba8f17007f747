// `opt` takes the sum of a constant over the wave for that constant.
module attributes {lanefuzz.config = {target = "gfx942", opt = 2, isel = "dag", passes = [], threads = 64}} {
  func.func @folded() -> i32 {
    %three = arith.constant 3 : i32
    %strategy = arith.constant 0 : i32
    %sum = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%three, %strategy) : (i32, i32) -> i32
    return %sum : i32
  }
}
