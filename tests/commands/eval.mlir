// RUN: lanefuzz eval %s --target gfx942 --json | FileCheck %s --check-prefix=JSON
// RUN: lanefuzz eval %s --target gfx942 | FileCheck %s

// A file gives the same result however it was saved.
// RUN: lanefuzz eval %s --json > %t.json
// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/' %s | head -c -2) | lanefuzz eval - --json | diff - %t.json
// RUN: mlir-opt %s --mlir-print-op-generic --mlir-print-debuginfo | lanefuzz eval - --json | diff - %t.json
// RUN: mlir-opt %s --emit-bytecode | lanefuzz eval - --json | diff - %t.json

// JSON: {"function":"up","memrefs":[],"results":{{\[\[}}null,18446744073709551615,2,3],[0,1,1,1]],"target":"gfx942"}
// CHECK:      @up on gfx942:
// CHECK-NEXT: result 0 (i64)
// CHECK-NEXT: thread 0 1 2 3
// CHECK-NEXT: value - ffffffffffffffff 0000000000000002 0000000000000003
func.func @up(%x: i64 {lanefuzz.values = dense<[-1, 2, 3, 4]> : tensor<4xi64>}) -> (i64, i1) {
  %one = arith.constant 1 : i32
  %width = arith.constant 4 : i32
  %value, %valid = gpu.shuffle up %x, %one, %width : i64
  return %value, %valid : i64, i1
}
