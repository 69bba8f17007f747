; The instruction gets neg_lo and neg_hi, which only those for floats obey.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"SelectionDAG folds the fneg of bfloats into a packed integer instruction","miscompile":["19","22","23","24+"],"needs":[["fneg","no GlobalISel"]],"emits":"v_pk_[a-z_]*_[iub]16.*neg_","passes_without":["fneg"]}

define <8 x i16> @fneg_bf16_into_packed_integer(<8 x bfloat> %x) {
  %negated = fneg <8 x bfloat> %x
  %bits = bitcast <8 x bfloat> %negated to <8 x i16>
  %r = call <8 x i16> @llvm.smin.v8i16(<8 x i16> zeroinitializer, <8 x i16> %bits)
  ret <8 x i16> %r
}
