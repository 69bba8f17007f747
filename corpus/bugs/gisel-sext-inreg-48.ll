; The sign is bit 47. The selector builds the operand of s_bfe_i64 from the low word alone, as if no
; more than 32 bits counted.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":0,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel extends the sign of a uniform i48 from a pair whose upper word is undefined","miscompile":["19","22","23","24+"]}

define amdgpu_kernel void @gisel_sext_inreg_48(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %word = load i64, ptr addrspace(4) %in
  %narrow = trunc i64 %word to i48
  %shifted = ashr i48 %narrow, 40
  %wide = zext i48 %shifted to i64
  store i64 %wide, ptr addrspace(1) %out
  ret void
}
