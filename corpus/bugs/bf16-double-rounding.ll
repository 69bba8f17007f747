; 0x1010001 lies just above the middle of two values of bfloat, and must round up. The conversion to
; float drops its last bit, and the tie then rounds down.
; lanefuzz.config = {"format":1,"target":"gfx942","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An integer is rounded to float, and then again to bfloat","miscompile":["19","22","23","24+"],"needs":[["sitofp of bfloat"],["uitofp of bfloat"]],"passes_without":["sitofp of bfloat","uitofp of bfloat"]}

define bfloat @bf16_double_rounding(i32 %x) {
  %bit = and i32 %x, 1
  %n = or i32 %bit, 16842752
  %r = sitofp i32 %n to bfloat
  ret bfloat %r
}
