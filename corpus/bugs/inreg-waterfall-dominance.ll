; The argument is the same in all lanes, but the compiler cannot tell, and so loops over its values.
; lanefuzz.config = {"format":1,"target":"gfx1201-w64","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The loop for an inreg argument in a VGPR uses a register ahead of its definition","invalid-output":["19","22","23","24+"],"needs":[["call with inreg"]]}

define internal i64 @inner(ptr addrspace(1) %in, i64 inreg %u, ptr addrspace(5) byval(i32) %word) noinline {
  ret i64 %u
}

define internal i64 @outer(ptr addrspace(1) %in) noinline {
  %word = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %word
  %u = load i64, ptr addrspace(1) %in
  %r = call i64 @inner(ptr addrspace(1) %in, i64 inreg %u, ptr addrspace(5) byval(i32) %word)
  ret i64 %r
}

define amdgpu_kernel void @inreg_waterfall_dominance(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r = call i64 @outer(ptr addrspace(1) %in)
  store i64 %r, ptr addrspace(1) %out
  ret void
}
