; It is split in two, but is passed as a scalar, which must be one value.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An i65 cannot be passed to a function","crash":["19","24+"],"invalid-output":["22","23"]}

define internal i64 @callee(i65 %x) noinline {
  %high = lshr i65 %x, 1
  %r = trunc i65 %high to i64
  ret i64 %r
}

define i64 @nvptx_i65_argument(i64 %x) {
  %wide = sext i64 %x to i65
  %r = call i64 @callee(i65 %wide)
  ret i64 %r
}
