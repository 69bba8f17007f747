; The product is taken by v_mad_i64_i32, and neither operand is extended from 16 bits.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"At O0, smul.with.overflow of i16 multiplies registers whose upper halves are not set","agree":["19","22"],"miscompile":["23","24+"],"needs":[["O0","smul_with_overflow of i16"],["O0","umul_with_overflow of i16"]],"emits":"v_mad_(co_|nc_)?[iu]64_[iu]32"}

define i1 @smulo_i16_not_extended(i16 %x) {
  %both = call { i16, i1 } @llvm.smul.with.overflow.i16(i16 %x, i16 %x)
  %r = extractvalue { i16, i1 } %both, 1
  ret i1 %r
}
