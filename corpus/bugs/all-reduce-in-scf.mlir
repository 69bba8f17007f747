// The conversion succeeds, and its output is invalid.
// lanefuzz.config = {"format":1,"target":"sm_80","opt":2,"isel":"dag","no_opt":false}
// lanefuzz.expect = {"format":1,"title":"The lowering of gpu.all_reduce adds blocks to the body of an scf.for","invalid-output":["19","22","23","24+"],"needs":[["all_reduce in a loop"]],"in_mlir":true}

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @reduce(%in: memref<64xi32>, %out: memref<64xi32>) kernel
        attributes {known_block_size = array<i32: 64, 1, 1>} {
      %thread = gpu.thread_id x
      %own = memref.load %in[%thread] : memref<64xi32>
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %two = arith.constant 2 : index
      %total = scf.for %i = %zero to %two step %one iter_args(%value = %own) -> (i32) {
        %sum = gpu.all_reduce add %value uniform {} : (i32) -> i32
        scf.yield %sum : i32
      }
      memref.store %total, %out[%thread] : memref<64xi32>
      gpu.return
    }
  }
}
