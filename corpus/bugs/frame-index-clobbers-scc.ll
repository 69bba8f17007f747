; The frame index is folded into s_cselect, and is then materialized with an instruction that writes
; SCC.
; lanefuzz.config = {"format":1,"target":"gfx1030-w64","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"The address of a stack object is computed between a scalar compare and its select","link":"https://github.com/llvm/llvm-project/pull/223789","agree":["19"],"miscompile":["22","23","24+"],"needs":[["call","select"]]}

define internal i32 @callee(i32 %x, ptr addrspace(5) byval(i32) %first, ptr addrspace(5) byval(i32) %second) noinline convergent {
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %few = icmp ult i32 %u, 4
  %chosen = select i1 %few, ptr addrspace(5) %first, ptr addrspace(5) %second
  %r = load volatile i32, ptr addrspace(5) %chosen
  ret i32 %r
}

define amdgpu_kernel void @frame_index_clobbers_scc(ptr addrspace(1) %out, i32 %u) {
  %first = alloca i32, addrspace(5)
  %second = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %first
  store i32 2, ptr addrspace(5) %second
  %r = call i32 @callee(i32 %u, ptr addrspace(5) byval(i32) %first, ptr addrspace(5) byval(i32) %second)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
