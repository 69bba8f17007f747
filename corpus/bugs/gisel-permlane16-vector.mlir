// permlane16 takes a vector<2xf16>. Once instcombine has made its old value
// poison, GlobalISel copies that to an s32, and the types no longer match.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 307460 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["19", "20", "21", "22+"],
    seen_on = ["gfx1201-w64"],
    signature_version = 3,
    signatures = ["invalid-output-verify-generated-machine-code-da5b83"],
    triggers = [["GlobalISel", "permlane16", "permlane16 of a vector"]]}
} {
  func.func @seed103_program159(%arg0: vector<2xf16>, %arg1: i32, %arg2: i32) -> vector<2xf16> {
    %false = arith.constant false
    %true = arith.constant true
    %0 = llvm.call_intrinsic "llvm.amdgcn.permlane16"(%arg0, %arg0, %arg2, %arg1, %false, %true) : (vector<2xf16>, vector<2xf16>, i32, i32, i1, i1) -> vector<2xf16>
    return %0 : vector<2xf16>
  }
}
