; The accumulator is forwarded only between MFMAs of one kind. The hazard recognizer asks only whether
; the registers are the same.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An MFMA accumulates into the result of one of another kind without wait states","link":"https://github.com/llvm/llvm-project/pull/218363","invalid-output":["22","23","24+"],"needs":[["cross-lane operation"]]}

define amdgpu_kernel void @mfma_other_kind_accumulator(ptr addrspace(1) %out, <4 x half> %a) convergent {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %deep = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %both = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %a, <4 x half> %a, <4 x float> %deep, i32 0, i32 0, i32 0)
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %thread
  store <4 x float> %both, ptr addrspace(1) %to
  ret void
}
