; The machine verifier rejects the code after the choice of register banks.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":1,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel leaves a register without a bank in a reduction of four i16","agree":["19","22"],"invalid-output":["23","24+"]}

define amdgpu_kernel void @gisel_reduce_xor_v4i16(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %half = trunc i32 %id to i16
  %one = insertelement <4 x i16> poison, i16 %half, i64 0
  %all = shufflevector <4 x i16> %one, <4 x i16> poison, <4 x i32> zeroinitializer
  %xor = call i16 @llvm.vector.reduce.xor.v4i16(<4 x i16> %all)
  store i16 %xor, ptr addrspace(1) %out
  ret void
}
