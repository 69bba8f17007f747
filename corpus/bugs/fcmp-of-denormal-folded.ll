; The constants differ, so no lane is in the mask. The comparison cannot be folded without a mode for
; denormals, and instcombine takes that for true.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":2,"isel":"dag","no_opt":false}
; lanefuzz.expect = {"format":1,"title":"amdgcn.fcmp of two constants is folded to true if one is a denormal","miscompile":["22","23","24+"]}

define amdgpu_kernel void @fcmp_of_denormal_folded(ptr addrspace(1) %out) convergent {
  %mask = call i64 @llvm.amdgcn.fcmp.i64.f32(float 1.0, float 0xB6A0000000000000, i32 1)
  store i64 %mask, ptr addrspace(1) %out
  ret void
}
