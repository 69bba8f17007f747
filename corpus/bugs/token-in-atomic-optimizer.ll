; The ballot and the lane reads that it adds have no token, although the function uses tokens.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The atomic optimizer adds convergent calls without a token","invalid-output":["19","22","23","24+"],"needs":[["experimental_convergence_entry","atomicrmw"]]}

define amdgpu_kernel void @token_in_atomic_optimizer(ptr addrspace(1) %out) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 3) [ "convergencectrl"(token %all) ]
  %old = atomicrmw add ptr addrspace(1) %out, i32 %first syncscope("agent") monotonic
  ret void
}
