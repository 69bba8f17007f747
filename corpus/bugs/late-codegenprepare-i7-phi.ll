; The module verifier rejects what amdgpu-late-codegenprepare writes.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A phi of a vector of i7 is widened with an invalid cast","link":"https://github.com/llvm/llvm-project/issues/196582","invalid-output":["19","22"],"agree":["23","24"],"needs":[["odd width","phi of a vector"]]}

define amdgpu_kernel void @late_codegenprepare_i7_phi(ptr addrspace(1) %out, i32 %n, <2 x i8> %x) {
entry:
  %some = icmp eq i32 %n, 2
  br i1 %some, label %narrow, label %join
narrow:
  %cut = trunc <2 x i8> %x to <2 x i7>
  br label %join
join:
  %pair = phi <2 x i7> [ zeroinitializer, %entry ], [ %cut, %narrow ]
  %r = zext <2 x i7> %pair to <2 x i8>
  store <2 x i8> %r, ptr addrspace(1) %out
  ret void
}
