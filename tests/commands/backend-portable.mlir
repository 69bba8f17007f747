// One program goes through each backend and comes out the same.
// RUN: lanefuzz check %s --opt 2 --isel dag --json > %t
// RUN: not grep -v '"verdict":"agree"' %t
// RUN: FileCheck %s < %t

// CHECK-DAG: "target":"gfx942"
// CHECK-DAG: "target":"sm_80"
// CHECK-DAG: "target":"spirv-w4"
// CHECK-DAG: "target":"spirv-w128"

// RUN: lanefuzz lower %s --target sm_90 --emit asm | FileCheck %s --check-prefix=PTX
// PTX: vote.sync.ballot.b32 {{.*}}, -1;
// RUN: lanefuzz lower %s --target spirv-w8 --emit binary | spirv-val --target-env vulkan1.2 -
// RUN: exits 2 lanefuzz lower %s --target spirv-w8 --emit llvm | grep 'does not go through LLVM IR'

// Left to itself, spirv-update-vce forgets what gpu.lane_id needs.
// RUN: echo 'func.func @f() -> index { %%l = gpu.lane_id  return %%l : index }' \
// RUN:   | exits 1 lanefuzz check - --target spirv-w32 --mlir-arg=--spirv-update-vce \
// RUN:   | grep 'invalid-output: spirv-val: .*requires one of these capabilities'

func.func @rank(%take: i1) -> i64 {
  %one = arith.constant 1 : i64
  %last = arith.constant 63 : i64
  %lane = gpu.lane_id
  %id = arith.index_castui %lane : index to i64
  %place = arith.andi %id, %last : i64
  %bit = arith.shli %one, %place : i64
  %below = arith.subi %bit, %one : i64
  %mask = gpu.ballot %take : i64
  %result = arith.andi %mask, %below : i64
  return %result : i64
}
