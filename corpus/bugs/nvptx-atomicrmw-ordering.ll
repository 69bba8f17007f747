; The second warp waits for the flag, and must then see the word. Both atomics are emitted as relaxed,
; with no fence.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true,"workgroup":[64,1,1]}
; lanefuzz.expect = {"format":1,"title":"atomicrmw loses its release and acquire ordering","link":"https://github.com/llvm/llvm-project/pull/179553","miscompile":["19","22"],"agree":["23","24"],"needs":[["atomicrmw","loop"]]}

define ptx_kernel void @nvptx_atomicrmw_ordering(ptr addrspace(1) %out, ptr addrspace(1) %word, i32 %x) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 0, ptr addrspace(3) @flag
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %early = icmp ult i32 %thread, 32
  br i1 %early, label %first, label %poll
first:
  %sends = icmp eq i32 %thread, 0
  br i1 %sends, label %send, label %end
send:
  store i32 %x, ptr addrspace(1) %word
  %old = atomicrmw xchg ptr addrspace(3) @flag, i32 2 syncscope("block") release
  br label %end
poll:
  %seen = atomicrmw umax ptr addrspace(3) @flag, i32 1 syncscope("block") acquire
  %raised = icmp eq i32 %seen, 2
  br i1 %raised, label %read, label %poll
read:
  %r = load i32, ptr addrspace(1) %word
  store i32 %r, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

@flag = internal addrspace(3) global i32 poison
