// Only one lane in each half receives the value of ds.permute. LLVM takes the
// result for uniform, and the whole wave branches one way.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 614388 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    seen_on = ["gfx1030-w64"],
    signature_version = 2,
    signatures = ["miscompile-convert-gpu-to-rocdl-ds_permute-uniform-source-632290"],
    triggers = [["ds_permute", "ds_permute into operand 0 of cmpi", "ds_permute of a uniform value", "if", "if with a result"]]}
} {
  func.func @seed1_program995(%arg0: i32, %arg1: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = llvm.call_intrinsic "llvm.amdgcn.ds.permute"(%c1_i32, %c2147483647_i32) : (i32, i32) -> i32
    %1 = arith.cmpi uge, %0, %c2_i32 : i32
    %2 = scf.if %1 -> (i32) {
      %3 = amdgpu.dpp %arg1 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
      scf.yield %3 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %2 : i32
  }
}
