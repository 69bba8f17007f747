// DPP, ballots and shuffles, each as MLIR's portable operation and as each
// backend's own.

module attributes {lanefuzz.config = {format = 1, target = ["gfx942", "gfx1201", "gfx1201-w64"]}} {
  func.func @amdgpu_dpp(%old: i32, %x: i32) -> i32 {
    %moved = amdgpu.dpp %old %x row_shr(3 : i32) row_mask(5) bound_ctrl(true) : i32
    return %moved : i32
  }

  func.func @rocdl_update_dpp(%old: i32, %x: i32) -> i32 {
    %moved = rocdl.update.dpp %old, %x with 321, 15, 6, false : i32
    return %moved : i32
  }

  func.func @rocdl_ballot(%take: i1) -> i64 {
    %mask = rocdl.ballot %take : i64
    return %mask : i64
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, target = ["gfx942", "gfx1201", "sm_90", "spirv-w32"]}} {
  func.func @gpu_ballot(%take: i1) -> i64 {
    %mask = gpu.ballot %take : i64
    return %mask : i64
  }

  func.func @gpu_shuffle(%x: i32) -> i32 {
    %five = arith.constant 5 : i32
    %width = arith.constant 32 : i32
    %moved, %valid = gpu.shuffle xor %x, %five, %width : i32
    return %moved : i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, target = "sm_90"}} {
  func.func @nvvm_shfl(%x: i32) -> (i32, i1) {
    %all = arith.constant -1 : i32
    %two = arith.constant 2 : i32
    %clamp = arith.constant 31 : i32
    %pair = nvvm.shfl.sync down %all, %x, %two, %clamp return_value_and_is_valid : i32 -> !llvm.struct<(i32, i1)>
    %moved = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)>
    %valid = llvm.extractvalue %pair[1] : !llvm.struct<(i32, i1)>
    return %moved, %valid : i32, i1
  }

  func.func @nvvm_ballot(%take: i1) -> i32 {
    %all = arith.constant -1 : i32
    %mask = nvvm.vote.sync ballot %all, %take -> i32
    return %mask : i32
  }
}

// -----

module attributes {lanefuzz.config = {format = 1, target = "spirv-w32"}} {
  func.func @spirv_ballot(%take: i1) -> i32 {
    %words = spirv.GroupNonUniformBallot <Subgroup> %take : vector<4xi32>
    %mask = spirv.CompositeExtract %words[0 : i32] : vector<4xi32>
    return %mask : i32
  }

  func.func @spirv_shuffle(%x: i32) -> i32 {
    %five = arith.constant 5 : i32
    %moved = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %five : i32, i32
    return %moved : i32
  }
}

// -----

// Without a known size, the lowering asks a device library for it.
module attributes {lanefuzz.config = {format = 1, target = "gfx942", threads = 128, known_size = false}} {
  func.func @gpu_subgroup_id() -> index {
    %id = gpu.subgroup_id : index
    return %id : index
  }
}
