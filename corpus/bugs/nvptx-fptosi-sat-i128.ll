; A plain fptosi to i128 is expanded in IR, and the saturating one is not.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A saturating conversion to i128 calls a library that NVPTX lacks","crash":["19","22"],"agree":["23","24"]}

define i128 @nvptx_fptosi_sat_i128(float %x) {
  %r = call i128 @llvm.fptosi.sat.i128.f32(float %x)
  ret i128 %r
}
