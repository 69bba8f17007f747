; The comparison of a uniform vector of i16 reads its odd elements.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":0,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel makes a copy of the upper half of an SGPR, on which a later pass segfaults","link":"https://github.com/llvm/llvm-project/pull/171653","agree":["19","24"],"crash":["22"],"unsupported":["23"]}

define amdgpu_kernel void @gisel_copy_of_high_half(ptr addrspace(1) %out, <4 x i16> %x) {
  %set = icmp ne <4 x i16> %x, zeroinitializer
  %r = zext <4 x i1> %set to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %out
  ret void
}
