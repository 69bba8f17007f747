// amdgpu.dpp is declared for any type, so a vector must be accepted or refused.
// Its verifier asks the vector for a scalar's width and crashes.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 329864 : i64, target = "gfx942", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "The verifier of amdgpu.dpp segfaults on a vector",
    link = "https://github.com/llvm/llvm-project/issues/178128",
    in_mlir = true,
    crash = ["20+"],
    unsupported = ["19"],
    needs = [["dpp of a vector"]],
    triggers = [["dpp", "dpp of a vector"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @dpp_vector_verifier(%arg0: vector<2xi16>) -> vector<2xi16> {
    %0 = amdgpu.dpp %arg0 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : vector<2xi16>
    return %0 : vector<2xi16>
  }
}
