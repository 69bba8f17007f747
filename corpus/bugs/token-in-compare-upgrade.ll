; The call becomes a ballot when the IR is read, and that has no token.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":2,"isel":"dag","no_opt":false}
; lanefuzz.expect = {"format":1,"title":"The upgrade of amdgcn.fcmp and amdgcn.icmp drops their convergence token","agree":["22","23"],"invalid-output":["24+"],"needs":[["experimental_convergence_entry","fcmp"],["experimental_convergence_entry","icmp"]]}

define amdgpu_kernel void @token_in_compare_upgrade(ptr addrspace(1) %out, float %x) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %mask = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 0.0, i32 4) [ "convergencectrl"(token %all) ]
  %first = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %mask) [ "convergencectrl"(token %all) ]
  store i64 %first, ptr addrspace(1) %out
  ret void
}
