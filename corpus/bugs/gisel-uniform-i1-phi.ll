; A build with assertions stops, since a uniform i1 does not come from a truncation of 32 bits.
; lanefuzz.config = {"format":1,"target":"gfx1201","opt":2,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"RegBankLegalize asserts on a phi of lane masks with a uniform input","agree":["19","22"],"invalid-output":["23"],"crash":["24+"]}

define amdgpu_kernel void @gisel_uniform_i1_phi(ptr addrspace(1) %out, i8 %n, i64 %wide) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %third = icmp eq i32 %thread, 2
  br i1 %third, label %outer, label %end
outer:
  %bit = trunc i64 %wide to i1
  %zero = icmp eq i8 %n, 0
  br i1 %zero, label %inner, label %end
inner:
  %large = icmp sgt i32 %thread, 1
  br label %end
end:
  %flag = phi i1 [ false, %entry ], [ %bit, %outer ], [ %large, %inner ]
  %byte = sext i1 %flag to i8
  %to = getelementptr i8, ptr addrspace(1) %out, i32 %thread
  store i8 %byte, ptr addrspace(1) %to
  ret void
}
