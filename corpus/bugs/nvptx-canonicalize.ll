; The scalar forms are expanded, and the packed one is not.
; lanefuzz.config = {"format":1,"target":"sm_120","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"canonicalize of a vector of halves cannot be selected","crash":["22","23","24+"],"triggers":[["LLVM IR","canonicalize of a vector"]],"seen_on":["sm_80","sm_90","sm_100","sm_120"]}

define <2 x half> @nvptx_canonicalize(<2 x half> %x) {
  %r = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %x)
  ret <2 x half> %r
}
