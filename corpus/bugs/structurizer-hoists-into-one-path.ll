; For a selector that no case names, the phi must give the truncated argument. After the structurizer
; one of the two paths to the default arm gives the value of another case.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":3,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A free cast is hoisted out of a default arm, but reaches only one of the paths into it","miscompile":["22","23","24+"],"needs":[["branch"]]}

define amdgpu_kernel void @structurizer_hoists_into_one_path(ptr addrspace(1) %out, i32 %n, i64 %wide) {
entry:
  switch i32 %n, label %other [
    i32 1, label %one
    i32 2, label %two
  ]
other:
  %low = trunc i64 %wide to i32
  br label %join
one:
  ret void
two:
  br label %join
join:
  %r = phi i32 [ %n, %two ], [ %low, %other ]
  %old = atomicrmw umin ptr addrspace(3) @least, i64 %wide syncscope("agent") monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

@least = internal addrspace(3) global i64 poison
