; The divisor is extended from halves. llc stops with "illegal VGPR to SGPR copy".
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"At O0, frem of a uniform vector that a loop carries copies a VGPR to an SGPR","agree":["19","22"],"invalid-output":["23","24+"]}

define amdgpu_kernel void @frem_illegal_copy(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %n) {
entry:
  %halves = load <3 x half>, ptr addrspace(4) %in, align 8
  %floats = fpext <3 x half> %halves to <3 x float>
  %rest = frem <3 x float> zeroinitializer, %floats
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %kept = phi <3 x float> [ %rest, %entry ], [ %kept, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %end

end:
  store <3 x float> %kept, ptr addrspace(1) %out
  ret void
}
