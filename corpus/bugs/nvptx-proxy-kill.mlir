// This must give valid machine code. A proxy register is replaced by its
// source, which an earlier instruction is still said to kill.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 256204 : i64, target = "sm_80", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "nvptx-proxyreg-erasure leaves a register in use after its kill",
    link = "https://github.com/llvm/llvm-project/issues/198142",
    "invalid-output" = ["19"],
    agree = ["20+"],
    triggers = [["O0", "while", "while with a result"]],
    seen_on = ["sm_80"]}
} {
  func.func @nvptx_proxy_kill(%arg0: i32, %arg1: i32, %arg2: vector<4xi8>, %arg3: i32, %arg4: i32) -> i32 {
    %0 = llvm.bitcast %arg3 : i32 to vector<4xi8>
    %1 = arith.addi %0, %arg2 : vector<4xi8>
    %2 = llvm.bitcast %1 : vector<4xi8> to i32
    %3 = arith.trunci %2 : i32 to i8
    %4 = llvm.intr.ctpop(%3) : (i8) -> i8
    %5:2 = scf.while (%arg5 = %arg0) : (i32) -> (i32, i32) {
      %6 = arith.extsi %4 : i8 to i32
      %7 = arith.trunci %arg5 : i32 to i1
      %8 = arith.cmpi eq, %arg1, %arg4 : i32
      %9 = arith.andi %8, %7 : i1
      scf.condition(%9) %arg3, %6 : i32, i32
    } do {
    ^bb0(%arg5: i32, %arg6: i32):
      scf.yield %arg5 : i32
    }
    return %5#1 : i32
  }
}
