// The permlane is sunk into the branch, where some of its sources are off.
module attributes {lanefuzz.config = {target = "gfx1201", opt = 2, isel = "dag", passes = [], threads = 32}} {
  func.func @sunk(%x: i32, %old: i32, %from: i32, %take: i1, %out: memref<i32>) {
    %no = arith.constant false
    %moved = llvm.call_intrinsic "llvm.amdgcn.permlane16.var"(%old, %x, %from, %no, %no)
        : (i32, i32, i32, i1, i1) -> i32
    scf.if %take {
      memref.store %moved, %out[] : memref<i32>
    }
    return
  }
}
