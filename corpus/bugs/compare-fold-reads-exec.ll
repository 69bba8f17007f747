; The register of that size is exec_lo, and llc rejects the read.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":false}
; lanefuzz.expect = {"format":1,"title":"instcombine folds amdgcn.icmp in wave32 into a read of 32 bits from exec","link":"https://github.com/llvm/llvm-project/pull/201358","crash":["19","22"],"agree":["23","24"]}

define i32 @compare_fold_reads_exec() convergent {
  %mask = call i32 @llvm.amdgcn.icmp.i32.i32(i32 1, i32 1, i32 32)
  ret i32 %mask
}
