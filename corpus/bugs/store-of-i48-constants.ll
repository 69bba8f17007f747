; Each element is stored as its low 32 bits, with zeros above.
; lanefuzz.config = {"format":1,"target":"gfx1151","opt":2,"isel":"dag","no_opt":true}
; lanefuzz.expect = {"format":1,"title":"A constant vector of i48 loses the upper bits of its elements","miscompile":["19","22","23","24+"],"needs":[["store of <2 x i48>"]]}

define amdgpu_kernel void @store_of_i48_constants(ptr addrspace(1) %out) {
  store <2 x i48> <i48 -2, i48 -2147483648>, ptr addrspace(1) %out, align 16
  ret void
}
