// The second wave has 10 lanes, so its ballot is 0x3ff. The copy of EXEC is
// coalesced away, and EXEC is read after whole-wave mode has turned all lanes
// on.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "dag", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 686491 : i64, target = "gfx1030-w64", threads = 74 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "A coalesced ballot of true reads EXEC after whole-wave mode turns all lanes on",
    miscompile = ["20+"],
    agree = ["19"],
    needs = [["ballot of a uniform value", "strict_wwm"]],
    triggers = [["ballot", "ballot into operand 0 of set_inactive", "ballot of a uniform value"]],
    seen_on = ["gfx1030-w64"]}
} {
  func.func @ballot_in_whole_wave() -> i64 {
    %c9_i64 = arith.constant 9 : i64
    %true = arith.constant true
    %0 = rocdl.ballot %true : i64
    %1 = llvm.call_intrinsic "llvm.amdgcn.set.inactive"(%0, %c9_i64) : (i64, i64) -> i64
    %2 = llvm.call_intrinsic "llvm.amdgcn.strict.wwm"(%1) : (i64) -> i64
    return %2 : i64
  }
}

// -----

// As the first case, with GlobalISel. The wave has 49 lanes, but EXEC is
// read after whole-wave mode has turned all on.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 2 : i64, passes = [], seed = 97794 : i64, target = "gfx1030-w64", threads = 49 : i64},
  lanefuzz.expect = {
    format = 1,
    miscompile = ["20+"],
    agree = ["19"],
    triggers = [
      ["GlobalISel", "ballot", "ballot into operand 0 of set_inactive", "ballot of a uniform value"]],
    seen_on = ["gfx1030-w64"]}
} {
  func.func @ballot_in_whole_wave_2() -> i64 {
    %c58_i64 = arith.constant 58 : i64
    %true = arith.constant true
    %0 = rocdl.ballot %true : i64
    %1 = llvm.call_intrinsic "llvm.amdgcn.set.inactive"(%0, %c58_i64) : (i64, i64) -> i64
    %2 = llvm.call_intrinsic "llvm.amdgcn.strict.wwm"(%1) : (i64) -> i64
    return %2 : i64
  }
}
