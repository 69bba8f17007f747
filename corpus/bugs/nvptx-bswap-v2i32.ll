; From sm_100 on, the vector lives in one register, and the operation is not expanded.
; lanefuzz.config = {"format":1,"target":"sm_120","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"bswap of two i32 cannot be selected where that vector is a legal type","crash":["22","23","24+"]}

define ptx_kernel void @nvptx_bswap_v2i32(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %words = load <2 x i32>, ptr addrspace(1) %in
  %swapped = call <2 x i32> @llvm.bswap.v2i32(<2 x i32> %words)
  store <2 x i32> %swapped, ptr addrspace(1) %out
  ret void
}
