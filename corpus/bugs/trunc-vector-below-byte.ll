; A build with assertions stops in SelectionDAG.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"An extract from a vector of i7 builds a truncation to a wider type","agree":["19","22","23"],"crash":["24+"]}

define i8 @trunc_vector_below_byte(<4 x i8> %x) {
  %narrow = trunc <4 x i8> %x to <4 x i7>
  %first = extractelement <4 x i7> %narrow, i32 0
  %bit = trunc i7 %first to i1
  %r = sext i1 %bit to i8
  ret i8 %r
}
