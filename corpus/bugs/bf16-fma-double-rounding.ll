; The product lies halfway between two bfloats, and the tiny addend must decide the tie.
; lanefuzz.config = {"format":1,"target":"gfx1030","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fma of bfloats is rounded to float, and then again to bfloat","miscompile":["19","22","23","24+"],"needs":[["fma of bfloat"]],"passes_without":["fma"]}

define bfloat @bf16_fma_double_rounding(i32 %x) {
  %bits = and i32 %x, 15
  %narrow = trunc i32 %bits to i16
  %small = or i16 %narrow, -30720
  %addend = bitcast i16 %small to bfloat
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR3FC0, bfloat 0xR3F81, bfloat %addend)
  ret bfloat %r
}
