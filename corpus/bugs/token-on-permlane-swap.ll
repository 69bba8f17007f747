; The token stays behind as a convergencectrl_glue node.
; lanefuzz.config = {"format":1,"target":"gfx950","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"permlane32.swap with a convergence token cannot be selected","crash":["22","23","24+"]}

define i32 @token_on_permlane_swap(i32 inreg %x, i32 inreg %y) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %both = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %x, i32 %y, i1 false, i1 true) [ "convergencectrl"(token %all) ]
  %r = extractvalue { i32, i32 } %both, 1
  ret i32 %r
}
