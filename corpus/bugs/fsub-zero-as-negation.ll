; 0.0 - 0.0 is +0.0, and so is the minimum of that and 72. The subtraction is folded into a source
; modifier although it has no nsz.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fsub from +0.0 becomes a NEG modifier, which gives -0.0","miscompile":["19","22","23","24+"],"needs":[["fsub"]],"passes_without":["fsub"],"emits":" -[vs][0-9[]"}

define float @fsub_zero_as_negation(i32 %n) {
  %bit = and i32 %n, 1
  %x = uitofp i32 %bit to float
  %negated = fsub float 0.0, %x
  %r = call float @llvm.minnum.f32(float 72.0, float %negated)
  ret float %r
}
