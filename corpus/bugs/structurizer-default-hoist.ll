; Thread 7 must store to its own word.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A free cast is hoisted out of an arm of a switch, and another arm then gets a wrong value","link":"https://github.com/llvm/llvm-project/pull/183792","agree":["19","23","24"],"miscompile":["22"],"needs":[["switch"]]}

define amdgpu_kernel void @default_hoist(ptr addrspace(1) %out) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  switch i32 %thread, label %other [
    i32 4, label %four
    i32 7, label %seven
  ]
four:
  br label %join
seven:
  %own = zext i32 %thread to i64
  br label %join
other:
  %wide = zext i32 %thread to i64
  br label %join
join:
  %index = phi i64 [ 0, %four ], [ %own, %seven ], [ %wide, %other ]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 0, ptr addrspace(1) %to
  ret void
}
