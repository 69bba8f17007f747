; The machine verifier rejects the token on it.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"wqm.vote is selected as an instruction that is not convergent, and keeps its token","invalid-output":["19","22","23","24+"],"needs":[["experimental_convergence_entry"]]}

define amdgpu_kernel void @token_on_wqm_vote(ptr addrspace(1) %out, i32 %n) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = icmp eq i32 %thread, %n
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %mine) [ "convergencectrl"(token %all) ]
  %r = zext i1 %any to i32
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %r, ptr addrspace(1) %to
  ret void
}
