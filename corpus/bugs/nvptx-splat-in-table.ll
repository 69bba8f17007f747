; The printer stops with: Unexpected Constant type.
; lanefuzz.config = {"format":1,"target":"sm_90","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A global array that holds a splat of halves cannot be printed","agree":["19","22"],"crash":["24+"]}

@table = internal addrspace(1) constant [2 x <8 x half>] [<8 x half> splat (half 0xH51FF), <8 x half> splat (half 0xHCFC2)]

define <8 x half> @nvptx_splat_in_table(i32 %x) {
  %index = and i32 %x, 1
  %from = getelementptr <8 x half>, ptr addrspace(1) @table, i32 %index
  %r = load <8 x half>, ptr addrspace(1) %from
  ret <8 x half> %r
}
