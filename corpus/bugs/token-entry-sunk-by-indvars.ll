; The token is used only behind the loop.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":false}
; lanefuzz.expect = {"format":1,"title":"indvars sinks convergence.entry below a loop","invalid-output":["19","22","23","24+"],"needs":[["experimental_convergence_entry","loop"]]}

define amdgpu_kernel void @token_entry_sunk(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %thread, %loop ]
  %goes = icmp eq i32 %i, 0
  br i1 %goes, label %loop, label %exit
exit:
  %first = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %thread, i32 0) [ "convergencectrl"(token %all) ]
  store i32 %first, ptr addrspace(1) %out
  ret void
}
