// SPIR-V through the real Vulkan loader, on Mesa's lavapipe.
// REQUIRES: lavapipe

// RUN: exits 0 lanefuzz check %s --target spirv-w4,spirv-w8,spirv-w16 | FileCheck %s

// Vulkan promises nothing of a partial subgroup.
// RUN: exits 0 lanefuzz check %s --target spirv-w8 --threads 12 | FileCheck %s --check-prefix=PARTIAL
// PARTIAL:      @ballot on spirv-w8: agree [ran on emulator]
// PARTIAL-NEXT: unsupported on vulkan:0 llvmpipe{{.*}} partial subgroup

// RUN: lanefuzz bundle %s --target spirv-w4,spirv-w8,spirv-w16 --threads 32 --out %t.bundle
// RUN: exits 0 lanefuzz-runner %t.bundle | FileCheck %s --check-prefix=BUNDLE
// RUN: rm -rf %t && exits 0 lanefuzz import %t.bundle.results --out %t | grep 'spirv-w16 on vulkan.* agree'
// BUNDLE: spirv-w16 on vulkan:0 llvmpipe{{.*}}: {{[1-9][0-9]*}} match, 0 differ
// BUNDLE: spirv-w4 on vulkan:0 llvmpipe{{.*}}: {{[1-9][0-9]*}} match, 0 differ
// BUNDLE: spirv-w8 on vulkan:0 llvmpipe{{.*}}: {{[1-9][0-9]*}} match, 0 differ

// With this width lavapipe claims 32 lanes, and gets them wrong.
// RUN: env LP_NATIVE_VECTOR_WIDTH=1024 lanefuzz doctor --target spirv-w8,spirv-w32 \
// RUN:   | FileCheck %s --check-prefix=WIDE
// WIDE:      Devices:
// WIDE-NEXT: spirv-w8
// WIDE-NEXT: passes the self-test
// WIDE-NEXT: spirv-w32
// WIDE-NEXT: is rejected: it fails the self-test

// CHECK: @ballot on spirv-w4: agree [ran on emulator; vulkan:0 llvmpipe
// CHECK: @ballot on spirv-w8: agree [ran on emulator; vulkan:0 llvmpipe
// CHECK: @ballot on spirv-w16: agree [ran on emulator; vulkan:0 llvmpipe
func.func @ballot(%p: i1) -> i64 {
  %votes = gpu.ballot %p : i64
  return %votes : i64
}

// Only a later lavapipe has this, and without it the others still run.
// CHECK-COUNT-3: @rotate on spirv-w{{.*}}: agree
func.func @rotate(%x: i32) -> i32 {
  %moved, %valid = gpu.rotate %x, 1, 4 : i32
  return %moved : i32
}

// CHECK-COUNT-3: @diverged on spirv-w{{.*}}: agree
func.func @diverged(%p: i1, %m: memref<1xi32>) {
  scf.if %p {
    %first = arith.constant 0 : index
    %votes = gpu.ballot %p : i32
    memref.store %votes, %m[%first] : memref<1xi32>
  }
  return
}

// CHECK-COUNT-3: @narrow on spirv-w{{.*}}: agree [ran on emulator; vulkan:0 llvmpipe
func.func @narrow(%x: i16, %u: i8 {lanefuzz.uniform}) -> (i16, i8) {
  %wide = arith.extui %u : i8 to i16
  %sum = arith.addi %x, %wide : i16
  return %sum, %u : i16, i8
}
