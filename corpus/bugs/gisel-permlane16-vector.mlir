// The old value is a constant vector of two 16-bit elements. GlobalISel copies it
// to a register of another type.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 634887 : i64, target = "gfx1100-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel copies the old value of a permlane16 of two f16 to another type",
    "invalid-output" = ["19", "20", "21", "22"],
    agree = ["24+"],
    unsupported = ["23"],
    needs = [["GlobalISel", "permlane16 of a vector"]],
    passes_with = {isel = "dag"},
    triggers = [["GlobalISel", "permlane16", "permlane16 of a vector"]],
    seen_on = ["gfx1030", "gfx1100", "gfx1201", "gfx1201-w64"]}
} {
  func.func @gisel_permlane16_vector(%arg0: i32 {lanefuzz.uniform}, %arg1: vector<2xi16>) -> vector<2xi16> {
    %cst = arith.constant dense<1> : vector<2xi16>
    %false = arith.constant false
    %false_0 = arith.constant false
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane16"(%cst, %arg1, %arg0, %arg0, %false, %false_0) : (vector<2xi16>, vector<2xi16>, i32, i32, i1, i1) -> vector<2xi16>
    return %0 : vector<2xi16>
  }
}
