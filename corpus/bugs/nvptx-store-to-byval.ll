; The machine verifier rejects the call.
; lanefuzz.config = {"format":1,"target":"sm_100","opt":3,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A store to a byval parameter of a device function gives an operand that is no register","invalid-output":["22","23","24+"],"needs":[["call with byval"]]}

define internal i32 @callee(ptr byval([8 x i32]) align 16 %copy) noinline {
  store i64 0, ptr %copy
  ret i32 1
}

define i32 @nvptx_store_to_byval(i32 %x) {
  %slot = alloca [8 x i32], align 16
  store i32 %x, ptr %slot
  %r = call i32 @callee(ptr byval([8 x i32]) align 16 %slot)
  ret i32 %r
}
