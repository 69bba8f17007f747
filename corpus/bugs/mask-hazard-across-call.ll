; The callee reads VCC as a carry, and the caller then writes it and branches on it. Within one
; function LLVM waits for sa_sdst there.
; lanefuzz.config = {"format":1,"target":"gfx1151-w64","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The hazard after a VALU reads a mask is not followed across a call","invalid-output":["19","22","23","24+"],"needs":[["call"]]}

define internal i64 @callee(ptr addrspace(1) %in) noinline convergent {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %thread
  %r = load i64, ptr addrspace(1) %from
  ret i64 %r
}

define amdgpu_kernel void @mask_hazard_across_call(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %n) convergent {
entry:
  %unused = call i64 @callee(ptr addrspace(1) %out)
  %m = load i32, ptr addrspace(4) %in
  %same = icmp eq i32 %n, %m
  %notone = icmp ne i32 %n, 1
  %both = and i1 %same, %notone
  %stores = xor i1 %both, true
  br i1 %stores, label %store, label %end
end:
  ret void
store:
  store i32 0, ptr addrspace(1) %out
  ret void
}
