; For an argument other than 0 the cycle is passed twice. After structurizecfg the second pass
; compares poison, and the code does not end.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A phi gets poison on the back edge of an inner cycle that was irreducible","agree":["19"],"hang":["22","23","24+"],"needs":[["loop"]]}

define amdgpu_kernel void @nested_cycle_phi(ptr addrspace(1) %out, i32 %n) {
entry:
  store i32 0, ptr addrspace(1) %out
  %some = icmp ne i32 %n, 0
  br i1 %some, label %first, label %reset
first:
  br label %merge
again:
  br i1 %some, label %merge, label %reset
merge:
  %merged = phi i32 [ %n, %again ], [ 0, %first ]
  br label %test
reset:
  br label %test
test:
  %i = phi i32 [ 0, %reset ], [ %merged, %merge ]
  %goes = icmp ult i32 %i, %n
  br i1 %goes, label %again, label %exit
exit:
  ret void
}
