; The call is valid, and its argument is uniform. The machine verifier rejects the code that moves it
; to an SGPR.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An inreg i8 in a 16-bit register gives an instruction with too few operands","invalid-output":["19","22","23","24+"],"needs":[["call with inreg"]]}

define internal void @inner(ptr addrspace(1) %out, i8 inreg %u) noinline {
  store i8 %u, ptr addrspace(1) %out
  ret void
}

define internal void @outer(ptr addrspace(1) %out, ptr addrspace(1) %in) noinline {
  %u = load i8, ptr addrspace(1) %in
  call void @inner(ptr addrspace(1) %out, i8 inreg %u)
  ret void
}

define amdgpu_kernel void @inreg_i8_too_few_operands(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @outer(ptr addrspace(1) %out, ptr addrspace(1) %in)
  ret void
}
