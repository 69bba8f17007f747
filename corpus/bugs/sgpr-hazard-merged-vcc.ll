; One predecessor writes VCC with s_or_b64 and the other with a compare. The scalar read behind the
; join needs a wait on sa_sdst for the first, and gets none.
; lanefuzz.config = {"format":1,"target":"gfx1201-w64","opt":2,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":179464}
; lanefuzz.expect = {"format":1,"title":"A wait for an SALU write of VCC is dropped where another path has a VALU write of it","agree":["19"],"invalid-output":["22","23","24+"],"needs":[["branch"]]}

define internal fastcc void @callee(ptr addrspace(1) %arg, i32 inreg %arg1) convergent noinline {
entry:
  %load = load i16, ptr addrspace(1) %arg, align 2
  %zext = zext i16 %load to i32
  %addrspacecast = addrspacecast ptr addrspace(1) %arg to ptr addrspace(4)
  %and = and i32 %arg1, 62
  %zext2 = zext i32 %and to i64
  %at = getelementptr i64, ptr addrspace(4) %addrspacecast, i64 %zext2
  %load3 = load i64, ptr addrspace(4) %at, align 8
  %call = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 %load3)
  %icmp = icmp eq i16 %load, 0
  br i1 %icmp, label %leave, label %loop.peel.next

loop.peel.next:
  %icmp4 = icmp eq i16 %load, 1
  br i1 %icmp4, label %leave, label %stay1.peel20

stay1.peel20:
  br i1 %call, label %endloop, label %loop.peel.next18

loop.peel.next18:
  br label %loop

loop:
  %phi = phi i32 [ 2, %loop.peel.next18 ], [ %add, %stay1 ]
  %icmp5 = icmp eq i32 %phi, %zext
  br i1 %icmp5, label %leave, label %stay1

leave:
  call fastcc void @callee.1()
  br label %endloop

stay1:
  %add = add i32 %phi, 1
  br label %loop

endloop:
  store i8 0, ptr addrspace(1) %arg, align 1
  ret void
}

define internal fastcc void @callee.1() noinline {
entry:
  ret void
}

define amdgpu_kernel void @sgpr_hazard_merged_vcc(ptr addrspace(1) %in, i32 %arg) convergent {
entry:
  call fastcc void @callee(ptr addrspace(1) %in, i32 inreg %arg)
  ret void
}
