// Each kind of DPP: as a move, and in a form that can be fused into its user.

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx942", "gfx1201"]}} {
  func.func @quad_perm(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x quad_perm([2 : i32, 0 : i32, 3 : i32, 3 : i32]) : i32
    %fusable = amdgpu.dpp %zero %x quad_perm([2 : i32, 0 : i32, 3 : i32, 3 : i32]) : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_shl(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x row_shl(3 : i32) : i32
    %fusable = amdgpu.dpp %zero %x row_shl(3 : i32) : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_shr(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x row_shr(5 : i32) : i32
    %fusable = amdgpu.dpp %zero %x row_shr(5 : i32) : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_ror(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x row_ror(7 : i32) : i32
    %fusable = amdgpu.dpp %zero %x row_ror(7 : i32) : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_mirror(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x row_mirror : i32
    %fusable = amdgpu.dpp %zero %x row_mirror : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_half_mirror(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x row_half_mirror : i32
    %fusable = amdgpu.dpp %zero %x row_half_mirror : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_share(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 341, 15, 15, false : i32
    %fusable = rocdl.update.dpp %zero, %x with 341, 15, 15, false : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @masks(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 273, 10, 6, false : i32
    %fusable = rocdl.update.dpp %zero, %x with 273, 10, 6, false : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @bound_ctrl(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 274, 15, 15, true : i32
    %fusable = rocdl.update.dpp %zero, %x with 274, 15, 15, true : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx942"]}} {
  func.func @wave_shl(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x wave_shl : i32
    %fusable = amdgpu.dpp %zero %x wave_shl : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @wave_rol(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x wave_rol : i32
    %fusable = amdgpu.dpp %zero %x wave_rol : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @wave_shr(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x wave_shr : i32
    %fusable = amdgpu.dpp %zero %x wave_shr : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @wave_ror(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %old %x wave_ror : i32
    %fusable = amdgpu.dpp %zero %x wave_ror : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_bcast_15(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 322, 10, 15, false : i32
    %fusable = rocdl.update.dpp %zero, %x with 322, 10, 15, false : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @row_bcast_31(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 323, 12, 15, false : i32
    %fusable = rocdl.update.dpp %zero, %x with 323, 12, 15, false : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, opt = 2, passes = [],
    target = ["gfx1030", "gfx1201-w64"]}} {
  func.func @row_xmask(%old: i32, %x: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = rocdl.update.dpp %old, %x with 358, 15, 15, false : i32
    %fusable = rocdl.update.dpp %zero, %x with 358, 15, 15, false : i32
    %sum = arith.addi %fusable, %old : i32
    return %moved, %sum : i32, i32
  }

  func.func @dpp8(%x: i32) -> i32 {
    // The lanes 1, 2, 3, 4, 5, 6, 7, 0, in three bits each.
    %rotate = arith.constant 2054353 : i32
    %moved = llvm.call_intrinsic "llvm.amdgcn.mov.dpp8"(%x, %rotate) : (i32, i32) -> i32
    return %moved : i32
  }
}
