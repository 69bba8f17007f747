// GlobalISel may decline this case, but llc segfaults in reportGISelFailure.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 556150 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel: llc segfaults while it reports an instruction that it cannot select",
    crash = ["23+"],
    agree = ["21", "22"],
    unsupported = ["19", "20"],
    needs = [["GlobalISel"]]}
} {
  func.func @gisel_failure_report(%arg0: i32, %arg1: i16 {lanefuzz.uniform}, %arg2: i32 {lanefuzz.uniform}) -> i32 {
    %c0_i16 = arith.constant 0 : i16
    %c0_i32 = arith.constant 0 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%arg0, %c0_i32) : (i32, i32) -> i32
    %1 = scf.while (%arg3 = %c0_i16) : (i16) -> i16 {
      %3 = arith.addi %arg3, %arg1 : i16
      %4 = arith.cmpi eq, %arg2, %0 : i32
      scf.condition(%4) %3 : i16
    } do {
    ^bb0(%arg3: i16):
      scf.yield %arg3 : i16
    }
    %2 = arith.extsi %1 : i16 to i32
    return %2 : i32
  }
}
