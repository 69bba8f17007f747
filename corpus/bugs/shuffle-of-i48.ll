; The type legalizer does not know how to promote the operand.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":0,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A shuffle of a vector of i48 to three elements cannot be legalized","crash":["19","22","23","24+"]}

define <3 x i64> @shuffle_of_i48(<8 x i64> %x) {
  %narrow = trunc <8 x i64> %x to <8 x i48>
  %three = shufflevector <8 x i48> %narrow, <8 x i48> zeroinitializer, <3 x i32> <i32 11, i32 3, i32 12>
  %r = sext <3 x i48> %three to <3 x i64>
  ret <3 x i64> %r
}
