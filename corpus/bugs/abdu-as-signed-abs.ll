; The constant is the larger, so the result is the constant less x. That subtraction cannot wrap, and
; the combiner takes the signed absolute value of it, although its top bit is set.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An unsigned absolute difference is computed with a signed abs","agree":["19"],"miscompile":["22","23","24+"]}

define <2 x i64> @abdu_as_signed_abs(<2 x i32> %n) {
  %x = zext <2 x i32> %n to <2 x i64>
  %less = icmp ult <2 x i64> %x, <i64 -4096, i64 0>
  %down = sub <2 x i64> <i64 -4096, i64 0>, %x
  %up = sub <2 x i64> %x, <i64 -4096, i64 0>
  %r = select <2 x i1> %less, <2 x i64> %down, <2 x i64> %up
  ret <2 x i64> %r
}
