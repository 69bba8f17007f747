// Each lane leaves the loop with its sum. The copy that takes it out of the
// loop comes before EXEC is restored, so it runs with all lanes off.

module attributes {
  lanefuzz.config = {format = 1 : i64, isel = "global", known_size = true, native_reductions = false, opt = 0 : i64, passes = [], seed = 749524 : i64, target = "gfx1201", threads = 32 : i64},
  lanefuzz.expect = {
    format = 1,
    title = "GlobalISel at O0 runs the copies for phis before SI_END_CF restores EXEC",
    miscompile = ["19", "20", "21", "22"],
    agree = ["23+"],
    needs = [["GlobalISel", "O0", "branch"], ["GlobalISel", "O0", "loop"]],
    passes_with = {opt = 2},
    triggers = [["GlobalISel", "O0", "while"], ["GlobalISel", "O0", "for"]],
    seen_on = ["gfx90a", "gfx942", "gfx950", "gfx1100"]}
} {
  func.func @gisel_copy_before_exec(%arg0: i1 {lanefuzz.values = dense<true> : tensor<32xi1>}, %arg1: i1 {lanefuzz.values = dense<[false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true]> : tensor<32xi1>}, %arg2: i1 {lanefuzz.values = dense<[true, false, true, false, true, false, true, false, true, false, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, false, false, false, true, false, false, false]> : tensor<32xi1>}, %arg3: i32 {lanefuzz.values = dense<[41564378, 1844289424, 992626988, -1771682643, 740432830, 156684407, -39264550, 657476174, -1126343468, -815577673, 849244225, 726389081, 2047829322, -1928451402, -968875605, 1032358574, -1837752664, -1406554846, -318700215, -191530456, -421291263, -1100756556, -976588458, -460510268, -1858477553, 501430016, 1311786689, -1308776391, 1713889724, -1932463426, 5146219, -1661095411]> : tensor<32xi32>}, %arg4: i32 {lanefuzz.values = dense<[73568408, -123461568, -176338898, 1148272530, -700390924, -1371621548, 1547264409, -1728855394, 1140064605, -359996718, 1837190447, -1533958179, 773061752, 309318068, -35399305, 1696087814, -1566165410, 1120970873, 1588587322, -988981315, 1322514961, 893539230, -357400623, -1965051716, -290756233, 700375676, 1482772433, 848265242, -1873050126, -1736122500, 1581888855, 1100954123]> : tensor<32xi32>}, %arg5: i1 {lanefuzz.values = dense<[false, false, false, false, true, false, false, true, false, false, false, true, true, false, false, false, true, true, false, false, true, false, true, true, true, false, true, true, false, false, true, false]> : tensor<32xi1>}) -> (i32, i1) {
    %0:2 = scf.while (%arg6 = %arg3, %arg7 = %arg5) : (i32, i1) -> (i32, i1) {
      %1 = arith.xori %arg7, %arg0 : i1
      %2 = arith.addi %arg6, %arg4 : i32
      %3 = arith.andi %arg2, %arg1 : i1
      scf.condition(%3) %2, %1 : i32, i1
    } do {
    ^bb0(%arg6: i32, %arg7: i1):
      scf.yield %arg6, %arg7 : i32, i1
    }
    return %0#0, %0#1 : i32, i1
  }
}
