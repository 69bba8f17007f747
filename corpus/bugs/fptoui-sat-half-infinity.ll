; Infinity must give the largest i64. The conversion goes through i32, which holds every finite half.
; lanefuzz.config = {"format":1,"target":"gfx1030","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A saturating conversion of an infinite half to i64 stops at 32 bits","link":"https://github.com/llvm/llvm-project/pull/215567","agree":["19","22"],"miscompile":["23","24+"],"needs":[["fptoui_sat of i64"],["fptosi_sat of i64"]],"passes_without":["fptoui_sat","fptosi_sat"]}

define i64 @fptoui_sat_half_infinity(i32 %n) {
  %x = uitofp i32 %n to half
  %r = call i64 @llvm.fptoui.sat.i64.f16(half %x)
  ret i64 %r
}
