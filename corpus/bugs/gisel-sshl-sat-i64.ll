; A combine after the choice of register banks makes a G_ADD of 64 bits in VGPRs.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":1,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel leaves an illegal 64-bit add behind sshl.sat","agree":["19","22"],"unsupported":["23"],"crash":["24+"]}

define i64 @gisel_sshl_sat_i64(i64 %x) {
  %r = call i64 @llvm.sshl.sat.i64(i64 %x, i64 32)
  ret i64 %r
}
