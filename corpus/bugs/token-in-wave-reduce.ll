; The machine verifier finds controlled and uncontrolled convergence in one function.
; lanefuzz.config = {"format":1,"target":"gfx1201-w64","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"wave.reduce is expanded into convergent instructions without its token","invalid-output":["22","23","24+"],"needs":[["experimental_convergence_entry"]]}

define amdgpu_kernel void @token_in_wave_reduce(ptr addrspace(1) %out, float %x) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %sum = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %x, i32 2) [ "convergencectrl"(token %all) ]
  store float %sum, ptr addrspace(1) %out
  ret void
}
