; The function then has controlled and uncontrolled convergence.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"ds.swizzle is selected without its convergence token","invalid-output":["19","22","23","24+"],"needs":[["experimental_convergence_entry","ds_swizzle"]]}

define i32 @token_lost_on_swizzle(i32 %x) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 22975) [ "convergencectrl"(token %all) ]
  ret i32 %r
}
