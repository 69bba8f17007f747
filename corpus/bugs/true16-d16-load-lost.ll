; The last store must give the half that was loaded from byte 674. The code has no such load, and
; stores what the upper half of a register happens to hold.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true,"workgroup":[32,1,1],"seed":152863}
; lanefuzz.expect = {"format":1,"title":"A 16-bit load is deleted although its value is stored","agree":["19"],"miscompile":["22","23","24+"]}

define amdgpu_kernel void @true16_d16_load_lost(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %common) convergent {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %load = load <3 x i16>, ptr addrspace(1) %in, align 8
  %at = getelementptr half, ptr addrspace(1) %in, i32 %thread
  %load1 = load half, ptr addrspace(1) %at, align 2
  %fmul = fmul nsz contract half 0xH0000, %load1
  %fadd = fadd contract half 0xH0000, %fmul
  %at2 = getelementptr i8, ptr addrspace(1) %in, i64 674
  %load3 = load half, ptr addrspace(1) %at2, align 2
  %extractelement = extractelement <3 x i16> %load, i64 0
  %icmp = icmp ult i16 0, %extractelement
  br i1 %icmp, label %then2, label %endif1

then2:
  store i16 0, ptr addrspace(1) %common, align 2
  br label %endif1

endif1:
  %at4 = getelementptr i8, ptr addrspace(1) %out, i64 32784
  store half %fadd, ptr addrspace(1) %at4, align 2
  %at5 = getelementptr i8, ptr addrspace(1) %out, i64 32786
  store half %load3, ptr addrspace(1) %at5, align 2
  ret void
}
