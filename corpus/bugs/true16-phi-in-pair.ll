; The first store must give 1.0 where the clamp ran. The phi moves to a 32-bit VGPR but stays the low
; half of a REG_SEQUENCE, so the clamp is deleted.
; lanefuzz.config = {"format":1,"target":"gfx1201-w64","opt":2,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":747464}
; lanefuzz.expect = {"format":1,"title":"A 16-bit phi is widened to 32 bits, and its value is then taken for dead","link":"https://github.com/llvm/llvm-project/pull/218644","agree":["19","22"],"miscompile":["23","24+"]}

define amdgpu_kernel void @true16_phi_in_pair(ptr %in, i32 %arg) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %addrspacecast = addrspacecast ptr %in to ptr addrspace(1)
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %sitofp = sitofp i32 %arg to half
  %load = load i8, ptr addrspace(1) %addrspacecast, align 1
  %icmp = icmp ult i8 0, %load
  br i1 %icmp, label %then, label %else

then:
  %call = call half @llvm.minnum.f16(half %sitofp, half 0xH3C00)
  %call1 = call half @llvm.maxnum.f16(half %call, half 0xH0000)
  br label %next

else:
  br label %next

next:
  %phi = phi half [ %call1, %then ], [ 0xH4000, %else ]
  %phi2 = phi i32 [ 32, %then ], [ %thread, %else ]
  %srem = srem i32 %phi2, 3
  switch i32 %srem, label %default.unreachable1 [
    i32 2, label %case14
    i32 0, label %case15
    i32 3, label %endswitch12
    i32 1, label %case17
  ]

default.unreachable1:
  unreachable

case14:
  br label %endswitch12

case15:
  br label %endswitch12

case17:
  br label %endswitch12

endswitch12:
  %phi3 = phi half [ 0xH0000, %case17 ], [ 0xHC400, %next ], [ 0xH0000, %case15 ], [ 0xH7BFF, %case14 ]
  %at = getelementptr i8, ptr addrspace(1) %addrspacecast, i64 32792
  store half %phi, ptr addrspace(1) %at, align 4
  %at4 = getelementptr i8, ptr addrspace(1) %addrspacecast, i64 32794
  store half %phi3, ptr addrspace(1) %at4, align 2
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
