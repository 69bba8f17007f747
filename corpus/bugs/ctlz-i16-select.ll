; For 1 the result is 15. The combine into v_clz_i32_u32 extends the operand, and does not subtract
; the 16 bits that it added.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"ctlz of an i16 under a select for zero counts in 32 bits","miscompile":["19","22","23","24+"],"triggers":[["LLVM IR","ctlz of i16","select of i16"],["LLVM IR","ctlz of i8","select of i8"]],"needs":[["ctlz of i16","select"],["ctlz of i8","select"]],"passes_without":["ctlz"],"seen_on":["gfx90a","gfx942","gfx950","gfx1030"]}

define i16 @ctlz_i16_select(i16 %x) {
  %count = call i16 @llvm.ctlz.i16(i16 %x, i1 true)
  %zero = icmp eq i16 %x, 0
  %r = select i1 %zero, i16 -1, i16 %count
  ret i16 %r
}
