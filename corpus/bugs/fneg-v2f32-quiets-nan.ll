; A signaling NaN must keep all bits but its sign.
; lanefuzz.config = {"format":1,"target":"gfx90a","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fneg of two floats becomes a packed addition, which quiets a NaN","miscompile":["19","22"],"agree":["23","24"],"needs":[["fneg of <2 x float>"]],"passes_without":["fneg"]}

define <2 x i32> @fneg_v2f32_quiets_nan(<2 x float> %x) {
  %negated = fneg <2 x float> %x
  %bits = bitcast <2 x float> %negated to <2 x i32>
  ret <2 x i32> %bits
}
