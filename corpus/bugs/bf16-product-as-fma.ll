; A positive number times -0.0 is -0.0.
; lanefuzz.config = {"format":1,"target":"gfx1250","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A product of bfloats becomes a fused multiply-add with +0.0, which loses the sign of a zero","link":"https://github.com/llvm/llvm-project/pull/214544","miscompile":["22","23"],"agree":["24"],"needs":[["fmul of bfloat"]],"emits":"v_fma_mix(lo|hi)_bf16"}

define bfloat @bf16_product_as_fma(bfloat %x) {
  %r = fmul bfloat 0xR8000, %x
  ret bfloat %r
}
