; The conversion rounds toward zero, so each value from 1 up to 2 gives 1.
; lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"fptoui to i1 compares with 1.0, and so gives 0 for 1.5","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","fptoui of i1"]],"needs":[["fptoui of 1 bits"],["fptosi of 1 bits"]],"passes_without":["fptoui","fptosi"],"seen_on":["gfx90a","gfx942","gfx950","gfx1030"]}

define i1 @fptoui_i1(i32 %n) {
  %few = and i32 %n, 7
  %quarters = uitofp i32 %few to float
  %x = fmul float %quarters, 0.25
  %r = fptoui float %x to i1
  ret i1 %r
}
