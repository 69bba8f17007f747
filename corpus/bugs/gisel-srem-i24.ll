; The result is far outside -2 to 2.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":1,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel gets the remainder of an i24 by a constant wrong","agree":["19","23","24"],"miscompile":["22"],"needs":[["GlobalISel","srem of i24"],["GlobalISel","sdiv of i24"]]}

define i24 @gisel_srem_i24(i32 %x) {
  %narrow = trunc i32 %x to i24
  %r = srem i24 %narrow, 3
  ret i24 %r
}
