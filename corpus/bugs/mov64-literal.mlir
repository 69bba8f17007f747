// The mask's upper 32 bits are ones. peephole-opt puts it into an s_mov_b64,
// whose 32-bit literal is zero-extended.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = ["control-flow-sink"], seed = 173020 : i64, target = "gfx90a", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "peephole-opt folds a 64-bit mask into an s_mov_b64 that cannot hold it",
    miscompile = ["22+"],
    agree = ["19", "20", "21"],
    needs = [["inverse_ballot", "wave64"]]}
} {
  func.func @mov64_literal(%arg0: i1, %arg1: i1) -> i1 {
    %c-8388608_i64 = arith.constant -8388608 : i64
    %0 = scf.if %arg0 -> (i1) {
      scf.yield %arg1 : i1
    } else {
      %1 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-8388608_i64) : (i64) -> i1
      scf.yield %1 : i1
    }
    return %0 : i1
  }
}

// -----

// A 64-bit mask needs two moves. peephole-opt puts it into one s_mov_b64, whose
// literal has only 32 bits.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 908022 : i64, target = "gfx1201-w64", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    "invalid-output" = ["22+"],
    agree = ["19", "20", "21"]}
} {
  func.func @mov64_literal_2(%arg0: memref<i32>, %arg1: i32) {
    %c-4091874829025686471_i64 = arith.constant -4091874829025686471 : i64
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-4091874829025686471_i64) : (i64) -> i1
    scf.if %0 {
      memref.store %arg1, %arg0[] : memref<i32>
    }
    return
  }
}

// -----

// The mask has its upper 32 bits set. It goes into an s_mov_b64, whose literal
// of 32 bits is extended with zeros.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 581123 : i64, target = "gfx950", threads = 64 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["22+"],
    agree = ["20", "21"]}
} {
  func.func @mov64_literal_3() -> i64 {
    %c8498935218087672199_i64 = arith.constant 8498935218087672199 : i64
    %c-65547_i64 = arith.constant -65547 : i64
    %0 = llvm.call_intrinsic "llvm.amdgcn.inverse.ballot"(%c-65547_i64) : (i64) -> i1
    %1 = arith.extui %0 : i1 to i64
    %2 = arith.addi %c8498935218087672199_i64, %1 : i64
    return %2 : i64
  }
}
