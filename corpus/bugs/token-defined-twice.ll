; The machine verifier rejects the token once the scheduler has run.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true,"workgroup":[64,1,1],"seed":917076}
; lanefuzz.expect = {"format":1,"title":"After the machine scheduler, the token of two MFMAs has no single definition","invalid-output":["19","22","23","24+"]}

define amdgpu_kernel void @token_defined_twice(ptr addrspace(1) %out, ptr addrspace(1) %in) convergent "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %call = call token @llvm.experimental.convergence.entry()
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %zext = zext i32 %thread to i64
  %at = getelementptr i16, ptr addrspace(1) %in, i64 %zext
  %load = load i16, ptr addrspace(1) %at, align 2
  %icmp = icmp ugt i16 %load, -257
  %at1 = getelementptr i8, ptr addrspace(1) %in, i64 %zext
  %zext2 = zext i1 %icmp to i64
  %call3 = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 0, i64 %zext2, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0) [ "convergencectrl"(token %call) ]
  %bitcast = bitcast <4 x i32> %call3 to <16 x i8>
  %extractelement = extractelement <16 x i8> %bitcast, i64 12
  %uitofp = uitofp i8 %extractelement to double
  %load4 = load i8, ptr addrspace(1) %at1, align 1
  %uitofp5 = uitofp i8 %load4 to double
  %load6 = load <4 x i8>, ptr addrspace(1) %in, align 4
  %uitofp7 = uitofp <4 x i8> %load6 to <4 x double>
  %call8 = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double %uitofp, double %uitofp5, <4 x double> %uitofp7, i32 0, i32 0, i32 0) [ "convergencectrl"(token %call) ]
  store <4 x double> %call8, ptr addrspace(1) %out, align 16
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
