; The parameter is declared with a bit for each element, and is written with a byte for each.
; lanefuzz.config = {"format":1,"target":"sm_80","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A vector of i1 is stored beyond the end of its parameter","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","call with a vector of bits"]],"needs":[["call with a vector of bits"]],"seen_on":["sm_80","sm_90","sm_100","sm_120"]}

define internal i8 @callee(<8 x i1> %bits) noinline {
  %r = bitcast <8 x i1> %bits to i8
  ret i8 %r
}

define i8 @nvptx_bit_vector_argument(i8 %x) {
  %bits = bitcast i8 %x to <8 x i1>
  %r = call i8 @callee(<8 x i1> %bits)
  ret i8 %r
}
