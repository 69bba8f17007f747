; The remainder of 1e20 and 3 is exact in any format. The quotient is rounded, so the expansion loses
; all of it.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"frem is expanded as x - trunc(x / y) * y, which is not exact","link":"https://github.com/llvm/llvm-project/pull/224141","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","frem"]],"needs":[["frem"]],"passes_without":["frem"],"seen_on":["sm_80","sm_90","sm_100","sm_120"]}

define float @nvptx_frem(float %x) {
  %r = frem float %x, 3.0
  ret float %r
}
