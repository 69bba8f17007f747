; Folding the frame index leaves a kill flag on a register that the next iteration needs.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":944030}
; lanefuzz.expect = {"format":1,"title":"The index of a stack access is marked as killed within a loop","undefined":["19"],"invalid-output":["22","23","24+"],"needs":[["alloca","loop"]]}

define amdgpu_kernel void @frame_index_killed_in_loop(i32 %arg) convergent "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  %at = getelementptr [1 x i8], ptr addrspace(5) %alloca, i32 %arg
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %stay ]
  %icmp = icmp eq i32 %phi, 0
  br i1 %icmp, label %endloop, label %stay

stay:
  store i8 0, ptr addrspace(5) %at, align 1
  %add = add i32 %phi, 1
  br label %loop

endloop:
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
