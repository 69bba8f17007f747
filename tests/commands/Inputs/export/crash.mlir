// MLIR's verifier crashes.
module attributes {lanefuzz.config = {target = "gfx942", opt = 2, isel = "dag", passes = [], threads = 64}} {
  func.func @crash(%x: vector<4xi8>) -> vector<4xi8> {
    %moved = amdgpu.dpp %x %x row_mirror(unit) : vector<4xi8>
    return %moved : vector<4xi8>
  }
}
