; The kernels of the tests of `lanefuzz run`. compile-kernels compiles them.

@slots = internal addrspace(3) global [128 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare void @llvm.amdgcn.s.barrier()

; Each thread copies one byte.
define amdgpu_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %source = getelementptr i8, ptr addrspace(1) %from, i32 %t
  %place = getelementptr i8, ptr addrspace(1) %to, i32 %t
  %byte = load i8, ptr addrspace(1) %source
  store i8 %byte, ptr addrspace(1) %place
  ret void
}

define amdgpu_kernel void @idle(ptr addrspace(1) %unused) {
  ret void
}

; Adds 128 elements of %x for each workgroup to %total.
define amdgpu_kernel void @sum(ptr addrspace(1) %x, ptr addrspace(1) %total) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %base = mul i32 %g, 128
  %i = add i32 %base, %t
  %source = getelementptr i32, ptr addrspace(1) %x, i32 %i
  %value = load i32, ptr addrspace(1) %source
  %old = atomicrmw add ptr addrspace(1) %total, i32 %value monotonic
  ret void
}

; Reverses 128 elements through dynamic shared memory.
define amdgpu_kernel void @reverse(ptr addrspace(1) %x) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %x, i32 %t
  %value = load i32, ptr addrspace(1) %place
  %mine = getelementptr i32, ptr addrspace(3) @dynamic, i32 %t
  store i32 %value, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirror = sub i32 127, %t
  %other = getelementptr i32, ptr addrspace(3) @dynamic, i32 %mirror
  %result = load i32, ptr addrspace(3) %other
  store i32 %result, ptr addrspace(1) %place
  ret void
}

; Reads the slot of another wave without a barrier. %y gets 7 all the same.
define amdgpu_kernel void @racy(ptr addrspace(1) %y) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(3) @slots, i32 %t
  store volatile i32 %t, ptr addrspace(3) %mine
  %mirror = sub i32 127, %t
  %other = getelementptr i32, ptr addrspace(3) @slots, i32 %mirror
  %unused = load volatile i32, ptr addrspace(3) %other
  %place = getelementptr i32, ptr addrspace(1) %y, i32 %t
  store i32 7, ptr addrspace(1) %place
  ret void
}

; Only the first 64 threads reach the barrier.
define amdgpu_kernel void @half_barrier() {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %t, 64
  br i1 %low, label %wait, label %end
wait:
  call void @llvm.amdgcn.s.barrier()
  br label %end
end:
  ret void
}

; Counts in steps of two until it is at %n.
define amdgpu_kernel void @count(ptr addrspace(1) %y, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  store volatile i32 %next, ptr addrspace(1) %y
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; In a grid of 2 by 2 workgroups of 2 by 2 threads, stores 10 * row + column.
define amdgpu_kernel void @places(ptr addrspace(1) %y) {
  %tx = call i32 @llvm.amdgcn.workitem.id.x()
  %ty = call i32 @llvm.amdgcn.workitem.id.y()
  %gx = call i32 @llvm.amdgcn.workgroup.id.x()
  %gy = call i32 @llvm.amdgcn.workgroup.id.y()
  %left = mul i32 %gx, 2
  %top = mul i32 %gy, 2
  %column = add i32 %left, %tx
  %row = add i32 %top, %ty
  %tens = mul i32 %row, 10
  %value = add i32 %tens, %column
  %place = getelementptr [4 x i32], ptr addrspace(1) %y, i32 %row, i32 %column
  store i32 %value, ptr addrspace(1) %place
  ret void
}

; Stores the bits of each scalar in 64 bits.
define amdgpu_kernel void @scalars(ptr addrspace(1) %y, i8 %a, i16 %b, i32 %c, i64 %d) {
  %wide.a = zext i8 %a to i64
  %wide.b = zext i16 %b to i64
  %wide.c = zext i32 %c to i64
  %y1 = getelementptr i64, ptr addrspace(1) %y, i32 1
  %y2 = getelementptr i64, ptr addrspace(1) %y, i32 2
  %y3 = getelementptr i64, ptr addrspace(1) %y, i32 3
  store i64 %wide.a, ptr addrspace(1) %y
  store i64 %wide.b, ptr addrspace(1) %y1
  store i64 %wide.c, ptr addrspace(1) %y2
  store i64 %d, ptr addrspace(1) %y3
  ret void
}

; Stores the second member of a struct that is passed by value.
define amdgpu_kernel void @member(ptr addrspace(1) %y, ptr addrspace(4) byref({ i8, i64, i16 }) %s) {
  %second = getelementptr { i8, i64, i16 }, ptr addrspace(4) %s, i32 0, i32 1
  %value = load i64, ptr addrspace(4) %second
  store i64 %value, ptr addrspace(1) %y
  ret void
}

; Has the arguments of a Triton kernel (x, factor, n): x[i] *= factor for i < n.
define amdgpu_kernel void @scale(ptr addrspace(1) %x, float %factor, i32 %n,
                                 ptr addrspace(1) %scratch, ptr addrspace(1) %profile) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp slt i32 %t, %n
  br i1 %inside, label %work, label %end
work:
  %place = getelementptr float, ptr addrspace(1) %x, i32 %t
  %value = load float, ptr addrspace(1) %place
  %scaled = fmul float %value, %factor
  store float %scaled, ptr addrspace(1) %place
  br label %end
end:
  ret void
}

; Stores the bits of an approximate 1 / %x, whose rounding is unverified on AMD.
define amdgpu_kernel void @reciprocal(ptr addrspace(1) %y, float %x) {
  %result = fdiv afn float 1.0, %x
  store float %result, ptr addrspace(1) %y
  ret void
}

; lib::fill<1>(int*) and lib::fill<2>(int*).
define amdgpu_kernel void @_ZN3lib4fillILi1EEEvPi(ptr addrspace(1) %y) {
  store i32 1, ptr addrspace(1) %y
  ret void
}

define amdgpu_kernel void @_ZN3lib4fillILi2EEEvPi(ptr addrspace(1) %y) !reqd_work_group_size !0 {
  store i32 2, ptr addrspace(1) %y
  ret void
}

!0 = !{i32 8, i32 4, i32 1}
