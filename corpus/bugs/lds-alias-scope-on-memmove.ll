; The copy reads the word that was just stored. The lowering of shared variables gives it the alias
; scope of its destination alone, so its load moves ahead of the store.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":1,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A memmove into one shared variable is marked as not reading another","miscompile":["19","22","23","24+"],"needs":[["memmove","select"],["memcpy","select"]],"passes_with":{"opt":0}}

@first = internal addrspace(3) global [64 x i64] poison, align 8
@second = internal addrspace(3) global [64 x i64] poison, align 8

define amdgpu_kernel void @lds_alias_scope_on_memmove(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i64, ptr addrspace(3) @first, i32 %thread
  %b = getelementptr i64, ptr addrspace(3) @second, i32 %thread
  %x = load i64, ptr addrspace(1) %in
  store i64 %x, ptr addrspace(3) %a
  %any = icmp ne i32 %n, 0
  %from = select i1 %any, ptr addrspace(3) %a, ptr addrspace(3) %b
  call void @llvm.memmove.p3.p3.i32(ptr addrspace(3) align 8 %b, ptr addrspace(3) align 8 %from, i32 8, i1 false)
  %r = load i64, ptr addrspace(3) %b
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %thread
  store i64 %r, ptr addrspace(1) %to
  ret void
}
