; LLVM 22 deletes the copy without a message, and later versions stop with an error.
; lanefuzz.config = {"format":1,"target":"sm_80","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A memmove of variable length from the stack to shared memory is not expanded","link":"https://github.com/llvm/llvm-project/pull/200469","miscompile":["19","22"],"crash":["23","24+"],"needs":[["memmove"]]}

@words = internal addrspace(3) global [32 x i32] poison, align 4

define ptx_kernel void @nvptx_memmove_from_stack(ptr addrspace(1) %out, i32 %x) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = getelementptr i32, ptr addrspace(3) @words, i32 %thread
  store i32 -1, ptr addrspace(3) %mine
  %slot = alloca i32
  store i32 %x, ptr %slot
  %length = and i32 %thread, 3
  call void @llvm.memmove.p3.p0.i32(ptr addrspace(3) %mine, ptr %slot, i32 %length, i1 false)
  %r = load i32, ptr addrspace(3) %mine
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %r, ptr addrspace(1) %to
  ret void
}
