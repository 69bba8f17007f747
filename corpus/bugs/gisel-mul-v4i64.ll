; A build with assertions stops, since the rule for the operation expects another type.
; lanefuzz.config = {"format":1,"target":"gfx1250","opt":2,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"RegBankLegalize asserts on a product of vectors of i64","unsupported":["22","23"],"crash":["24+"]}

define <4 x i64> @gisel_mul_v4i64(<4 x i64> %x) {
  %twice = mul <4 x i64> %x, splat (i64 2)
  ret <4 x i64> %twice
}
