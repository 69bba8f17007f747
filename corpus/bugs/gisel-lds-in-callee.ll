; Only one kernel reaches the variable, so it gets an absolute address. SelectionDAG uses that, and
; GlobalISel emits a trap.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":2,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel traps where a callee uses a shared variable","miscompile":["19","22","23","24+"],"triggers":[["GlobalISel","LLVM IR","shared variable in a callee"]],"needs":[["GlobalISel","shared variable in a callee"]],"emits":"s_trap","passes_with":{"isel":"dag"},"seen_on":["gfx90a","gfx942","gfx950","gfx1030"]}

@word = internal addrspace(3) global i32 poison

define internal i32 @callee() noinline {
  store volatile i32 7, ptr addrspace(3) @word
  %r = load volatile i32, ptr addrspace(3) @word
  ret i32 %r
}

define amdgpu_kernel void @gisel_lds_in_callee(ptr addrspace(1) %out) {
  %r = call i32 @callee()
  store i32 %r, ptr addrspace(1) %out
  ret void
}
