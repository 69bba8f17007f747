; The two cannot overlap, so it is a plain copy. It is too short to be expanded in IR, and too long
; for SelectionDAG to inline.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":3,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A short memmove from shared to global memory cannot be lowered","agree":["19","22"],"crash":["23","24+"]}

@bytes = internal addrspace(3) global [16 x i8] poison, align 16

define amdgpu_kernel void @memmove_between_address_spaces(ptr addrspace(1) %out) {
  store <4 x i32> splat (i32 7), ptr addrspace(3) @bytes
  call void @llvm.memmove.p1.p3.i32(ptr addrspace(1) %out, ptr addrspace(3) @bytes, i32 11, i1 false)
  ret void
}
