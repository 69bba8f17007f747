; The instruction gets neg_lo and neg_hi, which only those for floats obey.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"global","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"GlobalISel folds the fneg of two halves into a packed integer instruction","link":"https://github.com/llvm/llvm-project/pull/219728","miscompile":["19","22","23","24+"],"needs":[["GlobalISel","fneg of a vector"]],"emits":"v_pk_[a-z_]*_[iub]16.*neg_","passes_without":["fneg"]}

define <2 x i16> @gisel_fneg_into_packed_integer(<2 x half> %x, <2 x i16> %y) {
  %negated = fneg <2 x half> %x
  %bits = bitcast <2 x half> %negated to <2 x i16>
  %r = add <2 x i16> %y, %bits
  ret <2 x i16> %r
}
