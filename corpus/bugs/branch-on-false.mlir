// The result is the first argument. At O0 the code takes the second arm, and
// then the first as well.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 503085 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "structurizecfg runs both arms of a branch on the constant false",
    link = "https://github.com/llvm/llvm-project/pull/124051",
    miscompile = ["20"],
    agree = ["19", "21+"],
    triggers = [["O0", "if", "if with a result"]],
    seen_on = ["gfx90a"]}
} {
  func.func @branch_on_false(%arg0: i32, %arg1: i32) -> i32 {
    %false = arith.constant false
    %0 = scf.if %false -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
