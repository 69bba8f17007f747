// The shuffle runs with all lanes. control-flow-sink takes it for pure and
// moves it into the branch, where its source lanes may be off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 650854 : i64, target = "gfx1100", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "MLIR marks cross-lane operations free of effects, so passes move them across branches",
    in_mlir = true,
    miscompile = ["19+"],
    needs = [
      ["cross-lane operation", "pass cse", "branch"],
      ["cross-lane operation", "pass cse", "loop"],
      ["cross-lane operation", "pass control-flow-sink"],
      ["cross-lane operation", "pass loop-invariant-code-motion"]],
    passes_with = {passes = []},
    triggers = [
      ["dpp", "dpp used in a deeper region", "pass control-flow-sink"],
      ["pass control-flow-sink", "shuffle", "shuffle used in a deeper region"],
      ["pass control-flow-sink", "rotate", "rotate used in a deeper region"],
      ["pass control-flow-sink", "subgroup_broadcast", "subgroup_broadcast used in a deeper region"],
      ["pass control-flow-sink", "swizzle_bitmode", "swizzle_bitmode used in a deeper region"],
      ["pass control-flow-sink", "permlane_swap", "permlane_swap used in a deeper region"],
      ["GroupNonUniformShuffle", "GroupNonUniformShuffle used in a deeper region", "pass control-flow-sink"],
      ["GroupNonUniformShuffleXor", "GroupNonUniformShuffleXor used in a deeper region", "pass control-flow-sink"],
      ["dpp", "dpp in a loop", "pass loop-invariant-code-motion"],
      ["pass loop-invariant-code-motion", "swizzle_bitmode", "swizzle_bitmode in a loop"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100", "sm_80", "sm_90", "spirv-w4", "spirv-w8", "spirv-w32"]}
} {
  func.func @pure_cross_lane(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %c32_i32 = arith.constant 32 : i32
    %c1_i32 = arith.constant 1 : i32
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c1_i32, %c32_i32 : i32
    %0 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %shuffleResult : i32
    }
    return %0 : i32
  }
}

// -----

// The DPP move runs with all lanes. control-flow-sink takes amdgpu.dpp for pure
// and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 923758 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["21+"],
    agree = ["20"],
    unsupported = ["19"]}
} {
  func.func @pure_cross_lane_2(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %0 = amdgpu.dpp %arg0 %arg0  quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}

// -----

// The shuffle runs with all lanes. control-flow-sink takes
// spirv.GroupNonUniformShuffle for pure and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 593254 : i64, target = "spirv-w4", threads = 4 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["19+"]}
} {
  func.func @pure_cross_lane_3(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32 {lanefuzz.values = dense<[1, 0, 1, 1]> : tensor<4xi32>}) -> i32 {
    %0 = spirv.GroupNonUniformShuffle <Subgroup> %arg2, %arg3 : i32, i32
    %1 = scf.if %arg0 -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %0 : i32
    }
    return %1 : i32
  }
}

// -----

// The rotation runs with all lanes. control-flow-sink takes gpu.rotate for pure
// and moves it into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 49681 : i64, target = "spirv-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["22+"],
    unsupported = ["19", "20", "21"]}
} {
  func.func @pure_cross_lane_4(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %rotateResult, %valid = gpu.rotate %arg1, 19, 64 : i32
    %0 = scf.if %arg0 -> (i32) {
      scf.yield %rotateResult : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0 : i32
  }
}

// -----

// The broadcast reads a lane that is on. control-flow-sink takes it for free of
// effects and moves it into a branch in which that lane is off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 370987 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["22+"],
    unsupported = ["19", "20", "21"]}
} {
  func.func @pure_cross_lane_5(%arg0: i32, %arg1: memref<i32>, %arg2: i1, %arg3: i32 {lanefuzz.values = dense<10> : tensor<64xi32>}) {
    %0 = gpu.subgroup_broadcast %arg0,  specific_lane %arg3 : i32
    scf.if %arg2 {
      memref.store %0, %arg1[] : memref<i32>
    }
    return
  }
}

// -----

// Each iteration swizzles among the lanes still in the loop.
// loop-invariant-code-motion hoists the swizzle to where all lanes run it.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["loop-invariant-code-motion"], seed = 244027 : i64, target = "gfx1030-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["21+"],
    unsupported = ["19", "20"]}
} {
  func.func @pure_cross_lane_6(%arg0: i32 {lanefuzz.values = dense<[952534060, 1267709587, 1248262287, -1925178211, -598979379, 62680313, -2147047841, -1949404149, -1281823271, -1014042989, 828941281, 2051662004, 649131041, -1563950938, 593687874, -1306821387, 186211493, 30180026, 1897952440, 331435799, -1497786411, 1212060160, 1151953241, 1706016060, 83434250, -488606161, -997802375, -460046537, -316057014, 40105060, 1586068302, 945451769, 301046162, 964419859, 1792668319, 455502410, -281655896, 931192624, 233861774, 191216169, -1337153558, 153507822, 1720396205, 1471326990, -702688024, 1151102485, -1186068165, -111081808, 631485326, -454541839, 1432769547, -84549004, -105454189, -2046363473, 1700647313, 624551715, 708923321, -1239761496, -103787380, -96684394, -1019297794, -2145670791, -1495398270, 996804800]> : tensor<64xi32>}, %arg1: i32 {lanefuzz.values = dense<[3, 1, 4, 1, 0, 5, 0, 7, 2, 4, 5, 6, 6, 3, 6, 1, 4, 0, 2, 4, 7, 7, 7, 3, 2, 6, 6, 7, 1, 0, 5, 3, 5, 4, 3, 2, 7, 2, 3, 5, 6, 4, 0, 6, 1, 6, 2, 7, 0, 7, 7, 2, 3, 4, 6, 6, 5, 1, 1, 3, 1, 0, 1, 0]> : tensor<64xi32>}, %arg2: i32 {lanefuzz.values = dense<[-1246111860, 45328227, 957989346, -837023934, 1915433290, 1719857126, -454159431, 572136008, 796239000, 791653543, 974558581, 2083052398, -704050576, 2092796993, 1068086934, -1663752145, 807167513, -534804481, 323889413, -997795608, 272533167, 1624023832, -409363839, 1323187179, 139519106, -1900316428, -626745688, 617113993, -1799489541, -1021239366, -1554836637, -188388840, 1865114513, -647277876, 909057547, -1269353410, 1463603986, -1528091496, -1334265424, 1284632500, 1203336891, 2052751557, 1089903274, -957531012, -1550663036, -1374170020, 201515490, 653057121, -2052305082, 1161464973, -2139505907, 1835493150, -2099615452, 186918727, -1134536808, -1946587988, -604744506, 1151730249, -259124638, 384339081, 1179394282, -1218905949, -1870243498, 471538854]> : tensor<64xi32>}) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg3 = %c0_i32 to %arg1 step %c1_i32 iter_args(%arg4 = %arg2) -> (i32)  : i32 {
      %1 = amdgpu.swizzle_bitmode %arg0 31 0 15 : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}

// -----

// The swap must run with all lanes on. It is marked free of effects, and is
// sunk into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 645587 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["22+"],
    unsupported = ["20", "21"]}
} {
  func.func @pure_cross_lane_7(%arg0: i32, %arg1: i1, %arg2: i32) -> i32 {
    %0 = amdgpu.permlane_swap %arg0 16 : i32
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %0 : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %1 : i32
  }
}

// -----

// The shuffle must run with all lanes on. It is marked free of effects, and is
// sunk into the branch.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 891052 : i64, target = "spirv-w8", threads = 8 : i64},
  lanefuzz.expect = {
    format = 1,
    in_mlir = true,
    miscompile = ["19+"]}
} {
  func.func @pure_cross_lane_8(%arg0: memref<i32>, %arg1: i32 {lanefuzz.values = dense<[0, 1, 2, 3, 4, 5, 6, 7]> : tensor<8xi32>}, %arg2: i32, %arg3: i1) {
    %0 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg2, %arg1 : i32, i32
    scf.if %arg3 {
      memref.store %0, %arg0[] : memref<i32>
    }
    return
  }
}
