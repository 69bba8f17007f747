; The verifier then finds controlled and uncontrolled convergence in one function.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":false}
; lanefuzz.expect = {"format":1,"title":"instcombine folds amdgcn.fcmp of constants into a call without its token","invalid-output":["19","22","23","24+"]}

define amdgpu_kernel void @token_in_compare_fold(ptr addrspace(1) %out, i64 %x) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %mask = call i64 @llvm.amdgcn.fcmp.i64.f32(float 0.0, float 0.0, i32 9) [ "convergencectrl"(token %all) ]
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %first = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %wide) [ "convergencectrl"(token %all) ]
  %sum = add i64 %mask, %first
  store i64 %sum, ptr addrspace(1) %out
  ret void
}
