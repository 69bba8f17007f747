; The operand is a whole pair of halves. With assertions the printer finds the instruction shorter
; than its size.
; lanefuzz.config = {"format":1,"target":"gfx1100-w64","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A compare of a 16-bit half gets a literal of 32 bits","agree":["19","22","23"],"crash":["24+"]}

define <2 x half> @true16_compare_literal_size() convergent {
  %pair = call <2 x half> @llvm.amdgcn.readfirstlane.v2f16(<2 x half> <half 0xHB800, half 0xH8001>)
  %below = fcmp olt <2 x half> %pair, zeroinitializer
  %r = sitofp <2 x i1> %below to <2 x half>
  ret <2 x half> %r
}
