; One load is at the thread id times 1, and the other at the thread id times 8. The vectorizer serves
; both from the second address.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"Two loads whose indices are scaled by different sizes are taken for adjacent","link":"https://github.com/llvm/llvm-project/pull/186671","agree":["19","23","24"],"miscompile":["22"],"needs":[["load"]],"passes_with":{"llc_args":["-amdgpu-load-store-vectorizer=0"]}}

define amdgpu_kernel void @vectorizer_ignores_element_size(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %index = zext i32 %thread to i64
  %wide = getelementptr i64, ptr addrspace(1) %in, i64 %index
  %narrow = getelementptr i8, ptr addrspace(1) %in, i64 %index
  %byte = load i8, ptr addrspace(1) %narrow
  %bytes = load <8 x i8>, ptr addrspace(1) %wide
  %third = extractelement <8 x i8> %bytes, i64 2
  %r = sub i8 %byte, %third
  %to = getelementptr i8, ptr addrspace(1) %out, i64 %index
  store i8 %r, ptr addrspace(1) %to
  ret void
}
