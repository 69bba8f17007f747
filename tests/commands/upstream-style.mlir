// A file in the style of upstream's conversion tests runs as it is.
// RUN: lanefuzz check %s --no-devices --target gfx942 --opt 2 --isel dag | FileCheck %s

// CHECK: @in_gpu_module on gfx942: agree
// CHECK-NEXT: @as_gpu_func on gfx942: agree
// CHECK-NEXT: @calls on gfx942: unsupported: the operation func.call
gpu.module @kernels {
  func.func @in_gpu_module() -> (f32, i1) {
    %value = arith.constant 1.0 : f32
    %offset = arith.constant 4 : i32
    %width = arith.constant 64 : i32
    %moved, %valid = gpu.shuffle xor %value, %offset, %width : f32
    func.return %moved, %valid : f32, i1
  }
  gpu.func @as_gpu_func(%x: i64) -> i64 {
    %first = gpu.subgroup_broadcast %x, first_active_lane : i64
    gpu.return %first : i64
  }
  func.func private @elsewhere()
  func.func @calls() {
    func.call @elsewhere() : () -> ()
    func.return
  }
  gpu.func @entry() kernel {
    gpu.return
  }
}

// -----

// CHECK-NEXT: @low_level on gfx942: agree
llvm.func @low_level(%x: i32) -> i32 {
  %lane = llvm.mlir.constant(3 : i32) : i32
  %read = rocdl.readlane %x, %lane : (i32, i32) -> i32
  llvm.return %read : i32
}

// CHECK-NEXT: @through_pointer on gfx942: unsupported: argument 0 has the type !llvm.ptr
llvm.func @through_pointer(%p: !llvm.ptr) {
  llvm.return
}

// CHECK-NEXT: @for_nvidia on gfx942: unsupported: nvvm.vote.sync any on gfx942
llvm.func @for_nvidia(%mask: i32, %p: i1) -> i1 {
  %any = nvvm.vote.sync any %mask, %p -> i1
  llvm.return %any : i1
}
