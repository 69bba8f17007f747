; No branch is ever taken, so the phi is reached from the inner block and gives 0.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fix-irreducible gives a phi the value of another edge","agree":["19"],"miscompile":["22","23","24+"],"needs":[["loop"]]}

define amdgpu_kernel void @irreducible_phi(ptr addrspace(1) %out, i32 %x, i32 %n) {
entry:
  %never = icmp eq i32 %n, 1234567
  br i1 %never, label %join, label %first
first:
  br label %inner
inner:
  br i1 %never, label %first, label %join
join:
  %r = phi i32 [ 0, %inner ], [ %x, %entry ]
  br i1 %never, label %inner, label %exit
exit:
  store i32 %r, ptr addrspace(1) %out
  ret void
}
