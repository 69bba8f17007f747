; A build with assertions stops where the parts of the argument are put together.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A vector of i33 cannot be passed to a function","miscompile":["19","22","23"],"crash":["24+"]}

define internal i64 @callee(<2 x i33> %pair) noinline {
  %second = extractelement <2 x i33> %pair, i32 1
  %r = zext i33 %second to i64
  ret i64 %r
}

define i64 @odd_vector_argument(<2 x i64> %wide) {
  %pair = trunc <2 x i64> %wide to <2 x i33>
  %r = call i64 @callee(<2 x i33> %pair)
  ret i64 %r
}
