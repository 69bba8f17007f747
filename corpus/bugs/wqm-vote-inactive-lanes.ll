; Lane 0 is off, so only lanes 1 to 3 vote in the first quad. The mask of the phi has the bit of lane
; 0 set, and s_wqm reads it without an AND with EXEC.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"wqm.vote counts lanes that are not active","miscompile":["19","22","23","24+"]}

define amdgpu_kernel void @wqm_vote_inactive_lanes(ptr addrspace(1) %out, i32 %n) convergent {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %others = icmp ne i32 %id, 0
  br i1 %others, label %some, label %end

some:
  %asks = icmp ne i32 %n, 12345
  br i1 %asks, label %ask, label %vote

ask:
  %word = load i32, ptr addrspace(1) %at
  %rare = icmp eq i32 %word, 12345
  br label %vote

vote:
  %mine = phi i1 [ %rare, %ask ], [ true, %some ]
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %mine)
  %result = zext i1 %any to i32
  store i32 %result, ptr addrspace(1) %at
  br label %end

end:
  ret void
}
