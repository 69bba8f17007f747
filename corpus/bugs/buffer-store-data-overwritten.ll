; On gfx942 and gfx950 such a store needs one wait state.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":0,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":677220}
; lanefuzz.expect = {"format":1,"title":"The data of a wide buffer store with an SGPR offset is overwritten without a wait state","link":"https://github.com/llvm/llvm-project/pull/197267","invalid-output":["22"],"agree":["23","24"]}

define amdgpu_kernel void @buffer_store_data_overwritten(ptr addrspace(1) %out) convergent "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %call = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 65536, i32 159744)
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %.idx15 = shl i32 %thread, 2
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> zeroinitializer, ptr addrspace(8) %call, i32 15104, i32 0, i32 0)
  %add = add i32 %.idx15, 16128
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %call, i32 %add, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %call, i32 %.idx15, i32 0, i32 0)
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
