; v_readlane at the top of the loop comes two instructions after the dot product, and needs three wait
; states.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":3,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":918868}
; lanefuzz.expect = {"format":1,"title":"The wait states after a dot product are missed where a loop reads its result","invalid-output":["19","22"],"agree":["23","24"]}

define amdgpu_kernel void @dot_hazard_into_loop(ptr addrspace(1) %out, ptr addrspace(1) %in) convergent "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %load = load i32, ptr addrspace(1) %in, align 4
  %call = call i32 @llvm.amdgcn.sdot8(i32 -65536, i32 524288, i32 %load, i1 false)
  %call1 = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %call, i32 2)
  %icmp = icmp eq i32 %call1, 0
  br i1 %icmp, label %then2, label %else

then2:
  br i1 false, label %endif3, label %then4

then4:
  br label %endif3

endif3:
  br label %endif1

else:
  br label %endif1

endif1:
  store i32 0, ptr addrspace(1) %out, align 4
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
