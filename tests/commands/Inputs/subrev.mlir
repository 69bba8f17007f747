// LLVM 22 fuses the move into v_subrev, which moves %y instead. The rest is
// there to be reduced away.

module attributes {lanefuzz.config = {target = "gfx942", opt = 2, isel = "dag", passes = [],
                                      threads = 64, known_size = true, native_reductions = false}} {
  func.func @subrev(%x: i32, %y: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %square = arith.muli %x, %x : i32
    %mixed = arith.xori %y, %square : i32
    %moved = rocdl.update.dpp %zero, %square with 320, 15, 15, true : i32
    %less = arith.subi %mixed, %moved : i32
    %result = arith.muli %less, %y : i32
    return %result, %mixed : i32, i32
  }
}
