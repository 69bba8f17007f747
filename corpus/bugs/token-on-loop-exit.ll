; Each lane leaves in an iteration of its own, so the first active lane is that lane itself.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An operation on the way out of a loop runs once for all lanes, although it has the token of the loop","link":"https://github.com/llvm/llvm-project/issues/98006","miscompile":["19","22","23","24+"],"needs":[["experimental_convergence_loop","cross-lane operation"]]}

define amdgpu_kernel void @token_on_loop_exit(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %these = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add i32 %i, 1
  %leaves = icmp eq i32 %i, %thread
  br i1 %leaves, label %exit, label %loop
exit:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %thread) [ "convergencectrl"(token %these) ]
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %first, ptr addrspace(1) %to
  ret void
}
