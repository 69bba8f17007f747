// Lanes that do not take the constant give their lane id. The id has no
// inferred range, so int-range-optimizations folds the result to the constant.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["int-range-optimizations"], seed = 694950 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "int-range-optimizations folds a choice of laneid or a constant to the constant",
    link = "https://github.com/llvm/llvm-project/pull/173716",
    in_mlir = true,
    miscompile = ["20", "21", "22", "23"],
    agree = ["19", "24+"],
    needs = [["laneid", "pass int-range-optimizations"]],
    passes_with = {passes = []},
    triggers = [
      ["laneid", "laneid in a loop", "pass int-range-optimizations"],
      ["laneid", "laneid used in a deeper region", "pass int-range-optimizations"]],
    seen_on = ["sm_80"]}
} {
  func.func @laneid_range(%arg0: i1) -> i32 {
    %c60_i32 = arith.constant 60 : i32
    %0 = nvvm.read.ptx.sreg.laneid : i32
    %1 = scf.if %arg0 -> (i32) {
      scf.yield %c60_i32 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}
