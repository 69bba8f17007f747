; The phi of i1 behind the loop has a value from the header. Its lowering uses a register that does
; not dominate the use.
; lanefuzz.config = {"format":1,"target":"gfx1030","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A lane mask that leaves a loop is merged ahead of its definition","invalid-output":["19","22","23","24+"],"needs":[["phi of i1","loop"],["phi of a vector","loop"]]}

define amdgpu_kernel void @i1_phi_dominance(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i8, ptr addrspace(1) %in, i32 %thread
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp ult i32 %i, 3
  %byte = load i8, ptr addrspace(1) %from
  %bit = trunc i8 %byte to i1
  br i1 %more, label %body, label %end
body:
  %hit = icmp eq i32 %i, %n
  br i1 %hit, label %end, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
end:
  %flag = phi i1 [ %bit, %loop ], [ false, %body ]
  %r = sext i1 %flag to i8
  %to = getelementptr i8, ptr addrspace(1) %out, i32 %thread
  store i8 %r, ptr addrspace(1) %to
  ret void
}
