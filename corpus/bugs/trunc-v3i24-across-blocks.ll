; The type legalizer stops with: Do not know how to promote this operator's operand.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A vector of three i24 that crosses a block cannot be legalized","crash":["19","22","23","24+"]}

define amdgpu_kernel void @trunc_v3i24(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %wide = load <3 x i32>, ptr addrspace(1) %in
  %narrow = trunc <3 x i32> %wide to <3 x i24>
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %again = zext <3 x i24> %narrow to <3 x i32>
  store volatile <3 x i32> %again, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %goes = icmp ult i32 %next, 3
  br i1 %goes, label %loop, label %exit
exit:
  ret void
}
