; A lane with a NaN must not be in the mask. The pattern for a compare that is used as a mask selects
; the unordered form.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A ballot of fcmp one becomes v_cmp_neq, which is true for a NaN","miscompile":["19","22","23","24+"],"needs":[["fcmp","cross-lane operation"]],"emits":"v_cmpx?_neq_f","passes_without":["fcmp"]}

define i32 @ballot_of_fcmp_one(float %x) convergent {
  %differs = fcmp one float %x, 0.0
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 %differs)
  ret i32 %r
}
