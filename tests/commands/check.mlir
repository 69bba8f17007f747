// RUN: exits 1 lanefuzz check %s --target gfx942 | FileCheck %s --strict-whitespace
// RUN: exits 1 lanefuzz check --json --target gfx942 --target gfx1201 --opt 2 %s \
// RUN:   | FileCheck %s --check-prefix=JSON
// RUN: exits 0 lanefuzz check %s --target gfx942 --llc-arg -amdgpu-dpp-combine=0 --opt 2
// RUN: exits 2 lanefuzz check %s --llc-arg=-no-such-option | FileCheck %s --check-prefix=OPTION

// OPTION: the compiler rejects its options: {{.*}}-no-such-option

// CHECK:      @fused on gfx942: miscompile: result 0 differs in 2 of 4 lanes
// CHECK:      with gfx942 O2 dag 4 threads
// CHECK:      thread          0         1         2         3
// CHECK-NEXT: expected 0000000e  0000001f  0000002d  0000003c
// CHECK-NEXT: actual   0000001f  0000000e  0000002d  0000003c
// CHECK-NEXT: {{^}}             ^^^^^^^^  ^^^^^^^^{{$}}
// JSON:       "function":"fused"{{.*}}"threads":[0,1]{{.*}}"target":"gfx942"{{.*}}"verdict":"miscompile"
// JSON-NEXT:  "function":"fused"{{.*}}"target":"gfx1201"{{.*}}"verdict":"miscompile"
func.func @fused(%x: i32 {lanefuzz.values = dense<[1, 2, 3, 4]> : tensor<4xi32>},
                 %y: i32 {lanefuzz.values = dense<[16, 32, 48, 64]> : tensor<4xi32>}) -> i32 {
  %moved = amdgpu.dpp %x %x quad_perm([1 : i32, 0 : i32, 2 : i32, 3 : i32]) {bound_ctrl = true} : i32
  %result = arith.subi %y, %moved : i32
  return %result : i32
}

// CHECK: @sound on gfx942: agree
func.func @sound(%x: i64) -> i64 {
  %moved = amdgpu.dpp %x %x row_shr(1 : i32) : i64
  return %moved : i64
}

// CHECK: @unknown on gfx942: unsupported: the operation math.sin
// JSON:  "function":"unknown"{{.*}}"verdict":"unsupported"
func.func @unknown(%x: f32) -> f32 {
  %sine = math.sin %x : f32
  return %sine : f32
}

// CHECK: @by_zero on gfx942: undefined: {{.*}}check.mlir:[[@LINE+3]]:{{.*}} divides by zero
func.func @by_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %result = arith.divui %x, %zero : i32
  return %result : i32
}
