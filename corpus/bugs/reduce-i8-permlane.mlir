// gpu.subgroup_reduce takes an i8. Its DPP lowering hands that type to
// permlanex16 unwidened, and llc cannot legalize it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = true, opt = 2 : i64, passes = [], seed = 654291 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "DPP lowering of gpu.subgroup_reduce calls permlanex16 on an i8, which crashes llc",
    link = "https://github.com/llvm/llvm-project/pull/114887",
    in_mlir = true,
    crash = ["22", "23"],
    unsupported = ["19", "20", "21", "24+"],
    needs = [["subgroup_reduce of 8 bits", "native reductions"]],
    triggers = [["native reductions", "row gpu.subgroup_reduce and", "subgroup_reduce"]],
    seen_on = ["gfx1030-w64", "gfx1100-w64", "gfx1201"]}
} {
  func.func @reduce_i8_permlane(%arg0: i8) -> i8 {
    %0 = gpu.subgroup_reduce  and %arg0 cluster(size = 32) : (i8) -> i8
    return %0 : i8
  }
}
