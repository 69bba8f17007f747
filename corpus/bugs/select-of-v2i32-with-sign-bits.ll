; The or is taken for the negation of a magnitude.
; lanefuzz.config = {"format":1,"target":"gfx1030","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A select of two i32 with their sign bits set becomes a float operation that cannot be selected","agree":["19"],"crash":["22","23","24+"]}

define i32 @select_of_v2i32(<2 x i32> %x) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  switch i32 %thread, label %join [
    i32 11, label %compute
    i32 12, label %other
  ]
compute:
  %signed = or <2 x i32> %x, splat (i32 -2147483648)
  %above = icmp sgt <2 x i32> %signed, <i32 -803676386, i32 -2>
  %chosen = select <2 x i1> %above, <2 x i32> %signed, <2 x i32> zeroinitializer
  %second = extractelement <2 x i32> %chosen, i64 1
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 0, %other ], [ %second, %compute ], [ 606762500, %entry ]
  ret i32 %r
}
