// The lowering shuffles with the width 24, which the conversion uses as a mask.
// lanefuzz.config = {"format":1,"target":"gfx1100","opt":2,"isel":"dag","no_opt":false}
// lanefuzz.expect = {"format":1,"title":"On AMD, gpu.all_reduce is wrong if the size of the last warp is no power of two","miscompile":["19","22","23","24+"],"needs":[["all_reduce","partial warp"]],"in_mlir":true}

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @reduce(%in: memref<24xi32>, %out: memref<24xi32>) kernel
        attributes {known_block_size = array<i32: 24, 1, 1>} {
      %thread = gpu.thread_id x
      %own = memref.load %in[%thread] : memref<24xi32>
      %total = gpu.all_reduce add %own uniform {} : (i32) -> i32
      memref.store %total, %out[%thread] : memref<24xi32>
      gpu.return
    }
  }
}
