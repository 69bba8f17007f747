; Both count modulo 32, so the width is 2. s_bfe_i32 reads seven bits of it, and gets 34.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The constant offset and width of a uniform sbfe are packed without their masks","miscompile":["22","23","24+"]}

define amdgpu_kernel void @sbfe_constants_not_masked(ptr addrspace(1) %out, i32 %x) {
  %field = call i32 @llvm.amdgcn.sbfe.i32(i32 %x, i32 0, i32 34)
  store i32 %field, ptr addrspace(1) %out
  ret void
}
