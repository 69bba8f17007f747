// permlane16 takes a vector<2xf16>. Once instcombine has made its old value
// poison, GlobalISel copies that to an s32, and the types no longer match.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 307460 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel copies the old value of a permlane16 of two f16 to another type",
    "invalid-output" = ["19", "20", "21", "22"],
    undefined = ["24+"],
    unsupported = ["23"],
    needs = [["GlobalISel", "permlane16 of a vector"]],
    passes_with = {isel = "dag"},
    triggers = [["GlobalISel", "permlane16", "permlane16 of a vector"]],
    seen_on = ["gfx1201-w64"]}
} {
  func.func @gisel_permlane16_vector(%arg0: vector<2xf16>, %arg1: i32, %arg2: i32) -> vector<2xf16> {
    %false = arith.constant false
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane16"(%arg0, %arg0, %arg2, %arg1, %false, %true) : (vector<2xf16>, vector<2xf16>, i32, i32, i1, i1) -> vector<2xf16>
    return %0 : vector<2xf16>
  }
}
