// The fused instruction has a constant as src1, which gfx1100 does not allow.
module attributes {lanefuzz.config = {target = "gfx1100", opt = 2, isel = "dag", passes = [], threads = 32}} {
  func.func @illegal(%x: i32) -> i32 {
    %moved = amdgpu.dpp %x %x row_mirror(unit) {bound_ctrl = true} : i32
    %low = arith.trunci %moved : i32 to i16
    %result = arith.extsi %low : i16 to i32
    return %result : i32
  }
}
