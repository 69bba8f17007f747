; The LangRef lets fabs change only the sign bit. PTX says that a NaN gives an unspecified NaN.
; lanefuzz.config = {"format":1,"target":"sm_80","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fabs and fneg become abs.f32 and neg.f32, which do not keep the bits of a NaN","link":"https://github.com/llvm/llvm-project/pull/219089","agree":["19"],"miscompile":["22","23","24+"],"needs":[["fabs","bitcast"],["fneg","bitcast"]],"emits":"(abs|neg)\\.b?f(16|32|64)","passes_without":["fabs","fneg"]}

define i32 @nvptx_nan_bits(float %x) {
  %size = call float @llvm.fabs.f32(float %x)
  %r = bitcast float %size to i32
  ret i32 %r
}
