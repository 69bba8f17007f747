; The store to shared memory at the end of one iteration is still under way at the first barrier of
; the next.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true,"workgroup":[128,1,1],"seed":415270}
; lanefuzz.expect = {"format":1,"title":"The wait of a release fence at the top of a loop is dropped","link":"https://github.com/llvm/llvm-project/issues/220357","invalid-output":["19","22","23"],"agree":["24"]}

@shared = internal addrspace(3) global [192 x i64] undef, align 16

define amdgpu_kernel void @lds_store_passes_barrier(ptr addrspace(1) %out, i32 %arg) convergent {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(3) @shared, i32 %thread
  %and = and i32 %arg, 3
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %stay ]
  %icmp = icmp ult i32 %phi, %and
  br i1 %icmp, label %stay, label %endif

stay:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load = load i64, ptr addrspace(3) @shared, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i64 1, ptr addrspace(3) %at, align 8
  %add = add i32 %phi, 1
  %at1 = getelementptr [8 x i8], ptr addrspace(1) %out, i32 %thread
  store i64 %load, ptr addrspace(1) %at1, align 8
  br label %loop

endif:
  ret void
}
