// Seven lanes store their sum at once, and some lack a warp.
// lanefuzz.config = {"format":1,"target":"sm_80","opt":2,"isel":"dag","no_opt":false}
// lanefuzz.expect = {"format":1,"title":"With a number of warps that is no power of two, the lanes of the second stage store different sums to one word","link":"https://github.com/llvm/llvm-project/pull/221532","miscompile":["19","22","23","24+"],"needs":[["all_reduce"]],"in_mlir":true}

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @reduce(%in: memref<224xi32>, %out: memref<224xi32>) kernel
        attributes {known_block_size = array<i32: 224, 1, 1>} {
      %thread = gpu.thread_id x
      %own = memref.load %in[%thread] : memref<224xi32>
      %total = gpu.all_reduce add %own uniform {} : (i32) -> i32
      memref.store %total, %out[%thread] : memref<224xi32>
      gpu.return
    }
  }
}
