; The callee stores its argument. Without architected flat scratch the kernel puts it in s0, over the
; descriptor of scratch, and the callee reads s16.
; lanefuzz.config = {"format":1,"target":"gfx1030","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A kernel passes an inreg argument in s0, where the callee does not look","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","call with inreg"]],"needs":[["call with inreg"]],"seen_on":["gfx90a","gfx1030","gfx1030-w64"],"emits":"s_add_u32 s0, s0, "}

define internal void @callee(ptr addrspace(1) %out, i32 inreg %u) noinline {
  store i32 %u, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @inreg_in_scratch_descriptor(ptr addrspace(1) %out, i32 %u) {
  call void @callee(ptr addrspace(1) %out, i32 inreg %u)
  ret void
}
