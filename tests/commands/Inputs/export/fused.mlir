// The DPP combiner fuses the move into a reversed subtraction.
module attributes {lanefuzz.config = {target = "gfx942", opt = 2, isel = "dag", passes = [], threads = 64}} {
  func.func @fused(%x: i32, %y: i32) -> i32 {
    %moved = amdgpu.dpp %x %x row_mirror(unit) {bound_ctrl = true} : i32
    %result = arith.subi %y, %moved : i32
    return %result : i32
  }
}
