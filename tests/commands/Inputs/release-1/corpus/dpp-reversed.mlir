// The result is y minus the moved x. gcn-dpp-combine fuses the move into
// v_subrev, where DPP moves the other operand.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 171667 : i64, target = "gfx1030", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20", "21", "22+"],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64", "gfx90a", "gfx942", "gfx950"],
    signature_version = 3,
    signatures = ["miscompile-gcn-dpp-combine-reversed-c8de42", "miscompile-gcn-dpp-combine-reversed-afcc20"],
    triggers = [["dpp", "dpp into operand 1 of shli"], ["dpp", "dpp into operand 1 of subi"], ["dpp", "dpp into operand 1 of usub_sat"], ["native reductions", "row gpu.subgroup_reduce mul", "subgroup_reduce", "subgroup_reduce into operand 0 of addi", "subgroup_reduce of a uniform value"]]}
} {
  func.func @seed1_program91(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %0 = amdgpu.dpp %arg2 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) {bound_ctrl = true} : i32
    %1 = arith.subi %arg1, %0 : i32
    return %1 : i32
  }
}
