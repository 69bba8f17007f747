; The two calls that replace the barrier have no token, so the module mixes controlled and
; uncontrolled convergence.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"s.barrier is split into signal and wait without its convergence token","agree":["19"],"invalid-output":["22","23","24+"],"triggers":[["LLVM IR","experimental_convergence_entry"]],"needs":[["experimental_convergence_entry","s_barrier"]],"seen_on":["gfx90a","gfx942","gfx950","gfx1030"]}

define amdgpu_kernel void @token_on_split_barrier(ptr addrspace(1) %out) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  call void @llvm.amdgcn.s.barrier() [ "convergencectrl"(token %all) ]
  store i32 1, ptr addrspace(1) %out
  ret void
}
