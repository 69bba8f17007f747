; The second wave waits for the flag, and must then see the word. No store of its own thread can
; change the word, so the load is made scalar, and that cache does not see vector stores.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true,"workgroup":[128,1,1]}
; lanefuzz.expect = {"format":1,"title":"A load behind an acquire goes through the scalar cache","link":"https://github.com/llvm/llvm-project/pull/219991","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","atomicrmw of i32","loop","s_barrier"]],"needs":[["atomicrmw","loop"]],"emits":"s_load_(dword|b32) ","passes_with":{"llc_args":["-amdgpu-scalarize-global-loads=false"]},"seen_on":["gfx90a","gfx942","gfx950","gfx1030"]}

@flag = internal addrspace(3) global i32 poison

define amdgpu_kernel void @scalar_load_after_wait(ptr addrspace(1) %out, ptr addrspace(1) %word) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %old = load i32, ptr addrspace(1) %word
  store i32 0, ptr addrspace(3) @flag
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %early = icmp ult i32 %thread, 64
  br i1 %early, label %first, label %poll
first:
  %sends = icmp eq i32 %thread, 0
  br i1 %sends, label %send, label %end
send:
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %word
  store atomic i32 2, ptr addrspace(3) @flag syncscope("workgroup") release, align 4
  br label %end
poll:
  %seen = atomicrmw umax ptr addrspace(3) @flag, i32 1 syncscope("workgroup") acquire
  %raised = icmp eq i32 %seen, 2
  br i1 %raised, label %read, label %poll
read:
  %now = load i32, ptr addrspace(1) %word
  store i32 %now, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
