; This chip gives a bf16 instruction the constant as a float, so OP_SEL must pick its upper half.
; lanefuzz.config = {"format":1,"target":"gfx1250","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"canonicalize of a bfloat multiplies by the low half of an inline constant, which is 0","agree":["22","23"],"miscompile":["24+"],"needs":[["canonicalize"]],"emits":"v_pk_mul_bf16 .*1\\.0"}

define bfloat @bf16_canonicalize_constant(i8 %n) convergent {
  %x = uitofp i8 %n to bfloat
  %bits = bitcast bfloat %x to i16
  %same = call i16 @llvm.amdgcn.readfirstlane.i16(i16 %bits)
  %y = bitcast i16 %same to bfloat
  %r = call bfloat @llvm.canonicalize.bf16(bfloat %y)
  ret bfloat %r
}
