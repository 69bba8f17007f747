; A value between -1 and 1 must give 0.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A conversion of a float to i1 tests whether its bits are 0","link":"https://github.com/llvm/llvm-project/pull/200718","miscompile":["19","22"],"agree":["23","24"],"needs":[["fptoui_sat of i1"],["fptosi_sat of i1"],["fptosi of i1"],["fptoui of i1"]]}

define i8 @nvptx_fptosi_i1(float %x) {
  %bit = call i1 @llvm.fptoui.sat.i1.f32(float %x)
  %r = zext i1 %bit to i8
  ret i8 %r
}
