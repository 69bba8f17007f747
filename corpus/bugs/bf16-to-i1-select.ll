; There are patterns for half, float and double.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fptoui of a bfloat to i1 cannot be selected","crash":["19","22","23","24+"]}

define i1 @bf16_to_i1_select(bfloat %x) {
  %r = fptoui bfloat %x to i1
  ret i1 %r
}
