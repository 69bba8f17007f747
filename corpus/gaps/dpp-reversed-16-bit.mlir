// The move is fused into a 16-bit v_subrev. No capture says which source DPP
// moves there.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 397770 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    seen_on = ["gfx90a"],
    signature_version = 3,
    signatures = ["spec-gap-gcn-dpp-combine-reversed-6aa852", "spec-gap-gcn-dpp-combine-reversed-bd87f1"],
    "spec-gap" = ["20", "21", "22+"],
    triggers = [["dpp", "dpp into operand 1 of subi"]]}
} {
  func.func @seed1_program732(%arg0: i16, %arg1: i16, %arg2: i16) -> i16 {
    %0 = amdgpu.dpp %arg2 %arg1  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) {bound_ctrl = true} : i16
    %1 = arith.subi %arg0, %0 : i16
    return %1 : i16
  }
}
