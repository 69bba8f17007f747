; The load at byte 4 gets the value of the load at byte 2.
; A build with assertions stops in the pass.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":3,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The load and store vectorizer merges loads that overlap by half an element","miscompile":["22","23"],"crash":["24+"]}

define amdgpu_kernel void @vectorizer_overlap_assertion(ptr addrspace(1) %out, ptr addrspace(1) %other, i32 %n) {
  %slot = alloca [2 x i32], align 8, addrspace(5)
  %second = getelementptr i8, ptr addrspace(5) %slot, i32 4
  %middle = getelementptr i8, ptr addrspace(5) %slot, i32 2
  store i64 1234567890123, ptr addrspace(5) %slot
  %index = and i32 %n, 7
  %byte = getelementptr i8, ptr addrspace(5) %slot, i32 %index
  store volatile i8 0, ptr addrspace(5) %byte
  %a = load <1 x i32>, ptr addrspace(5) %second
  %wide = shufflevector <1 x i32> %a, <1 x i32> poison, <2 x i32> <i32 0, i32 poison>
  %b = load i32, ptr addrspace(5) %middle, align 2
  %both = load <2 x i32>, ptr addrspace(5) %slot
  store <2 x i32> %both, ptr addrspace(1) %other
  %pair = insertelement <2 x i32> %wide, i32 %b, i64 1
  store <2 x i32> %pair, ptr addrspace(1) %out
  ret void
}
