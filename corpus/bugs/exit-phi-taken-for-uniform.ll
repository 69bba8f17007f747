; Threads 1 to 3 leave by the second exit and add 2, and the others add 8. The atomic optimizer
; multiplies the amount of the first lane.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A phi behind a loop with a uniform and a divergent exit is taken for uniform","link":"https://github.com/llvm/llvm-project/pull/216296","miscompile":["19","22","23"],"agree":["24"],"needs":[["loop","atomicrmw","if that a uniform value leaves"]]}

define amdgpu_kernel void @exit_phi(ptr addrspace(1) %sum) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %goes = icmp ult i32 %i, 3
  br i1 %goes, label %body, label %exit
body:
  %next = add i32 %i, 1
  %hit = icmp eq i32 %next, %thread
  br i1 %hit, label %exit, label %header
exit:
  %amount = phi i32 [ 8, %header ], [ 2, %body ]
  %old = atomicrmw add ptr addrspace(1) %sum, i32 %amount syncscope("agent") monotonic
  ret void
}
