// Each iteration moves data among the lanes still in the loop. The DPP8
// instruction is not marked convergent, and early-machinelicm hoists it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 799003 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "mov.dpp8 is not convergent in machine code, so it is hoisted or sunk",
    link = "https://github.com/llvm/llvm-project/pull/183334",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["mov_dpp8", "branch"], ["mov_dpp8", "loop"]],
    passes_with = {opt = 0},
    triggers = [
      ["mov_dpp8", "mov_dpp8 in a loop"],
      ["mov_dpp8", "mov_dpp8 used in a deeper region"]],
    seen_on = ["gfx1030", "gfx1030-w64", "gfx1100", "gfx1100-w64", "gfx1201", "gfx1201-w64"]}
} {
  func.func @dpp8_not_convergent(%arg0: i32 {lanefuzz.values = dense<[1, 0, 3, 1, 1, 3, 0, 0, 0, 0, 0, 2, 2, 0, 2, 3, 2, 0, 1, 3, 1, 0, 0, 1, 3, 1, 2, 0, 1, 2, 0, 1]> : tensor<32xi32>}, %arg1: i32 {lanefuzz.values = dense<[1008358697, 47930633, 822319958, -830857082, 268921685, 153242769, -1841821392, -1459278452, -1233070802, -499787918, 1884378774, -1785316436, -1427846647, -2082326742, -786401549, 1152687859, -1358313763, 346820389, 881416999, 1385064797, 279596194, 1709738826, -315569307, 1594164425, 337171079, -175851334, -959095387, -939881301, -658266587, 1775956461, 1511704510, -1065001352]> : tensor<32xi32>}, %arg2: i32 {lanefuzz.values = dense<[-1090964497, -1220950400, 1550667270, 129494211, -665293351, 731109453, 1970120483, 1058079752, 783390401, 931945459, 690956318, -650721400, -1590199588, -1546582387, -1555626837, -924986994, 137563761, -30755105, -1989272279, -594503816, -638693253, -1539682339, 371580087, -2050749119, -386697457, -1332111979, 407779763, -614863253, 536194602, -1372533763, -365565355, -988811296]> : tensor<32xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg3 = %c0_i32 to %arg0 step %c1_i32 iter_args(%arg4 = %arg1) -> (i32)  : i32 {
      %c0_i32_0 = arith.constant 0 : i32
      %1 = llvm.call_intrinsic "llvm.amdgcn.mov.dpp8"(%arg2, %c0_i32_0) : (i32, i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
