; M0 counts registers of 32 bits, so the index 2 reads element 1. The fabs only keeps the vector in
; SGPRs.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":3,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel does not double the index of a 64-bit element for s_movrels_b64","link":"https://github.com/llvm/llvm-project/pull/216698","agree":["19","22"],"miscompile":["23","24+"],"needs":[["GlobalISel","extractelement"]],"emits":"s_movrels_b64","passes_with":{"isel":"dag"}}

define amdgpu_kernel void @gisel_movrels_index(ptr addrspace(1) %in, i32 %n, ptr addrspace(1) %out) {
  %all = load <4 x double>, ptr addrspace(1) %in
  %sizes = call <4 x double> @llvm.fabs.v4f64(<4 x double> %all)
  %index = and i32 %n, 2
  %r = extractelement <4 x double> %sizes, i32 %index
  store double %r, ptr addrspace(1) %out
  ret void
}
