// The bug of compare-fold-reads-exec.ll, as functions in MLIR show it. The
// predicate 32 is `eq`.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "instcombine folds amdgcn.icmp in wave32 into a read of 32 bits from exec",
    link = "https://github.com/llvm/llvm-project/pull/201358",
    crash = ["19", "22"],
    agree = ["23+"],
    needs = [["icmp"], ["fcmp"]]}
} {
  func.func @compare_fold_reads_exec() -> i32 {
    %one = arith.constant 1 : i32
    %eq = arith.constant 32 : i32
    %mask = llvm.call_intrinsic "llvm.amdgcn.icmp"(%one, %one, %eq) : (i32, i32, i32) -> i32
    return %mask : i32
  }
}
