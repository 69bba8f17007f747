// Worked examples, of the instructions that the generated programs use.

#include "tests/ptx/Harness.h"

namespace lanefuzz::ptx {

/// Sets %r7 to the mask of the pair of lanes that the thread is in.
#define PAIRS "and.b32 %r7, %t, 2; shl.b32 %r7, 3, %r7; "
/// Sets %r1 to the largest float, infinity and a NaN in threads 0, 1 and 2.
#define FLOATS "add.s32 %r1, %t, 0x7f7fffff; "
/// Sets %d1 to the .f32x2 whose lower half is 2 and whose upper half is 3.
#define TWO_THREE "mov.b64 %d1, 0x4040000040000000; "
/// Sets %r1 to -1, 2 and a NaN in threads 0, 1 and 2.
#define MIXED                                                                  \
  "mad.lo.s32 %r1, %t, 0x80800000, 0xbf800000; "                               \
  "setp.eq.b32 %p1, %t, 2; @%p1 mov.b32 %r1, 0x7fc00000; "

Examples basicExamples() {
  return {
      // Integer arithmetic.
      {"add.s32 %r0, 5, -7;", {0xfffffffe}},
      {"mov.b32 %r1, 0x1ffff; add.s16x2 %r0, %r1, %r1;", {0x2fffe}},
      {"sub.s16 %h0, 1, 2;", {0xffff}},
      {"add.sat.s32 %r0, 0x7fffffff, 1;", {0x7fffffff}},
      {"sub.sat.s32 %r0, -2, 0x7fffffff;", {0x80000000}},
      {"neg.s64 %d0, 2;", {0xfffffffffffffffe}},
      {"abs.s16 %h0, -3;", {3}},
      {"mul.lo.s16 %h0, 0x101, 0x100;", {0x100}},
      {"mul.hi.s32 %r0, -1, 2;", {0xffffffff}},
      {"mul.hi.u64 %d0, -1, 4;", {3}},
      {"mul.wide.s16 %r0, -2, 3;", {0xfffffffa}},
      {"mul.wide.u32 %d0, -1, 2;", {0x1fffffffe}},
      {"mad.lo.s32 %r0, 3, 4, 5;", {17}},
      {"mad.hi.u16 %h0, 0x8000, 6, 1;", {4}},
      {"mad.wide.s32 %d0, -1, 2, 0x100000000;", {0xfffffffe}},
      {"div.s32 %r0, -7, 2;", {0xfffffffd}},
      {"div.u16 %h0, -7, 2;", {0x7ffc}},
      {"rem.s64 %d0, -7, 2;", {0xffffffffffffffff}},
      {"rem.u32 %r0, -7, 10;", {9}},
      {"min.s32 %r0, -1, 1;", {0xffffffff}},
      {"min.u64 %d0, -1, 1;", {1}},
      {"mov.b32 %r1, 0xffff0002; mov.b32 %r2, 0x18000; max.s16x2 %r0, %r1, "
       "%r2;",
       {0x10002}},
      {"min.relu.s32 %r0, -4, 9;", {0}},
      {"max.relu.s32 %r0, -4, 9;", {9}},
      {"sad.s32 %r0, -2, 3, 10;", {15}},
      {"mov.b32 %r1, 0x180; cvt.s64.s8 %d0, %r1;", {0xffffffffffffff80}},
      {"mov.b32 %r1, 0x180; cvt.s8.s32 %h0, %r1;", {0xff80}},
      {"mov.b16 %h1, -1; cvt.u32.u16 %r0, %h1;", {0xffff}},
      {"sub.s32 %r1, %t, 1; mul.lo.s32 %r1, %r1, 300; cvt.sat.u8.s32 %r0, %r1;",
       {0, 0, 255}},

      // Carry chains.
      {"add.cc.u32 %r1, %t, -1; addc.u32 %r0, 5, 0;", {5, 6}},
      {"add.cc.s64 %d1, -1, 1; addc.cc.s64 %d1, -1, 0; addc.s64 %d0, 0, 0;",
       {1}},
      {"sub.cc.u32 %r1, %t, 1; subc.u32 %r0, 5, 0;", {4, 5}},
      {"sub.cc.u32 %r1, 0, 1; subc.cc.u32 %r1, 3, 3; subc.u32 %r0, 5, 0;", {4}},
      {"mad.lo.cc.u32 %r1, -1, 2, 2; madc.hi.u32 %r0, -1, 2, 10;", {12}},
      {"mad.hi.cc.u32 %r1, -1, 2, -1; madc.lo.u32 %r0, 3, 4, 10;", {23}},

      // Moves and bits.
      {"mov.b16 %h1, 1; mov.b16 %h2, 2; mov.b64 %d0, {%h1, %h2, %h2, %h1};",
       {0x1000200020001}},
      {"mov.b64 %d1, 0x500000006; mov.b64 {_, %r0}, %d1;", {5}},
      {"mov.pred %p1, -1; not.pred %p0, %p1;", {0}},
      {"mov.f32 %r0, 0f3F800000;", {0x3f800000}},
      {"and.b16 %h0, 12, 10;", {8}},
      {"or.b32 %r0, 12, 10;", {14}},
      {"xor.b64 %d0, 12, 0xaU;", {6}},
      {"not.b16 %h0, 1;", {0xfffe}},
      {"cnot.b32 %r0, %t;", {1, 0}},
      {"lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x1a;", {0x1a}},
      {"add.s32 %r1, %t, 15; shl.b16 %h0, 3, %r1;", {0x8000, 0}},
      {"shl.b64 %d0, 1, 64;", {0}},
      {"shr.s16 %h0, -4, 100;", {0xffff}},
      {"add.s32 %r1, %t, 31; shr.u32 %r0, -1, %r1;", {1, 0}},
      {"shf.l.wrap.b32 %r0, 0xa0000000, 1, 36;", {0x1a}},
      {"shf.l.clamp.b32 %r0, 7, 1, 36;", {7}},
      {"shf.r.wrap.b32 %r0, 0x20, 1, 36;", {0x10000002}},
      {"shf.r.clamp.b32 %r0, 0x20, 1, 36;", {1}},
      {"szext.wrap.s32 %r0, 0x1c, 36;", {0xfffffffc}},
      {"szext.clamp.u32 %r0, 0x1c, 36;", {0x1c}},
      {"bmsk.wrap.b32 %r0, 33, 34;", {6}},
      {"bmsk.clamp.b32 %r0, 28, 34;", {0xf0000000}},
      {"popc.b64 %r0, -2;", {63}},
      {"clz.b32 %r0, %t;", {32, 31}},
      {"brev.b32 %r0, 6;", {0x60000000}},
      {"sub.s32 %r1, %t, 2; bfind.s32 %r0, %r1;",
       {0, 0xffffffff, 0xffffffff, 0}},
      {"bfind.shiftamt.u64 %r0, 4;", {61}},
      {"bfe.u32 %r0, 0xabcd, 4, 8;", {0xbc}},
      {"bfe.s32 %r0, 0xabcd, 4, 8;", {0xffffffbc}},
      {"bfe.s32 %r0, 0x90000000, 28, 8;", {0xfffffff9}},
      {"bfe.s32 %r0, 0x80000000, 40, %t;", {0, 0xffffffff}},
      {"bfi.b32 %r0, 0x1ab, 0xffff, 4, 8;", {0xfabf}},
      {"prmt.b32 %r0, 0x33221100, 0xf7665544, 0xf705;", {0xfff70055}},
      {"prmt.b32.f4e %r0, 0x33221100, 0x77665544, 1;", {0x44332211}},
      {"prmt.b32.b4e %r0, 0x33221100, 0x77665544, 1;", {0x66770011}},
      {"prmt.b32.rc8 %r0, 0x33221100, 0x77665544, 1;", {0x11111111}},
      {"prmt.b32.ecl %r0, 0x33221100, 0x77665544, 1;", {0x33221111}},
      {"prmt.b32.ecr %r0, 0x33221100, 0x77665544, 1;", {0x11111100}},
      {"prmt.b32.rc16 %r0, 0x33221100, 0x77665544, 1;", {0x33223322}},

      // Integer comparisons: -1, 0 and 1 with 0, or 0, 1 and 2 with 1.
      {"setp.eq.b32 %p0, %t, 1;", {0, 1, 0}},
      {"setp.ne.s32 %p1|%p0, %t, 1;", {0, 1, 0}},
      {"sub.s32 %r1, %t, 1; setp.lt.s32 %p0, %r1, 0;", {1, 0, 0}},
      {"sub.s32 %r1, %t, 1; setp.le.u32 %p0, %r1, 0;", {0, 1, 0}},
      {"sub.s32 %r1, %t, 1; setp.gt.s32 %p0, %r1, 0;", {0, 0, 1}},
      {"sub.s32 %r1, %t, 1; setp.ge.s32 %p0, %r1, 0;", {0, 1, 1}},
      {"setp.lo.u32 %p0, %t, 1;", {1, 0, 0}},
      {"setp.ls.u32 %p0, %t, 1;", {1, 1, 0}},
      {"setp.hi.u32 %p0, %t, 1;", {0, 0, 1}},
      {"setp.hs.u32 %p0, %t, 1;", {0, 1, 1}},
      {"setp.eq.b32 %p1, %t, 0; selp.b16 %h0, 7, -1, %p1;", {7, 0xffff}},

      // Float comparisons.
      {FLOATS "setp.ne.f32 %p0, %r1, 0f7F800000;", {1, 0, 0}},
      {FLOATS "setp.equ.f32 %p0, %r1, 0f7F800000;", {0, 1, 1}},
      {FLOATS "setp.neu.f32 %p0, %r1, 0f7F800000;", {1, 0, 1}},
      {FLOATS "setp.ltu.f32 %p0, %r1, 0f7F800000;", {1, 0, 1}},
      {FLOATS "setp.leu.f32 %p0, %r1, 0f7F800000;", {1, 1, 1}},
      {FLOATS "setp.gtu.f32 %p0, %r1, 0f7F800000;", {0, 0, 1}},
      {FLOATS "setp.geu.f32 %p0, %r1, 0f7F800000;", {0, 1, 1}},
      {FLOATS "setp.num.f32 %p0, %r1, 0f7F800000;", {1, 1, 0}},
      {FLOATS "setp.nan.f32 %p0, %r1, 0f7F800000;", {0, 0, 1}},
      {"mov.b32 %r1, 0x3c00bc00; mov.b32 %r2, 0; setp.gt.f16x2 %p1|%p0, %r1, "
       "%r2;",
       {1}},

      // Float arithmetic.
      {"add.rn.f32 %r0, 0f3F800000, 0f33800000;", {0x3f800000}},
      {"add.rp.f32 %r0, 0f3F800000, 0f33800000;", {0x3f800001}},
      {"add.ftz.f32 %r0, 0f00000001, 0f00000001;", {0}},
      {"add.sat.f32 %r0, 0f3F800000, 0f3F800000;", {0x3f800000}},
      {"sub.f32 %r0, 0f7F800000, 0f7F800000;", {0x7fffffff}},
      {"mov.b32 %r1, 0x40004200; mul.rn.f16x2 %r0, %r1, %r1;", {0x44004880}},
      {"mov.b16 %h1, 0x4000; fma.rn.bf16 %h0, %h1, %h1, %h1;", {0x40c0}},
      {"fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002;", {0x28800000}},
      {"div.rn.f64 %d0, 0d3FF0000000000000, 0d4008000000000000;",
       {0x3fd5555555555555}},
      {"rcp.rz.f32 %r0, 0f40400000;", {0x3eaaaaaa}},
      {"min.f32 %r0, 0f00000000, 0f80000000;", {0x80000000}},
      {"max.f32 %r0, 0f7F800001, 0fBF800000;", {0xbf800000}},
      {"min.NaN.f32 %r0, 0f7FC00000, 0fBF800000;", {0x7fffffff}},
      {"max.NaN.f32 %r0, 0f3F800000, 0fBF800000;", {0x3f800000}},
      {"abs.f32 %r0, 0fBF800000;", {0x3f800000}},
      {"mov.b32 %r1, 0x3c00bc00; neg.f16x2 %r0, %r1;", {0xbc003c00}},
      {"copysign.f32 %r0, 0fBF800000, 0f40000000;", {0xc0000000}},
      {"mov.b32 %r1, 0x4000c000; fma.rn.relu.bf16x2 %r0, %r1, %r1, %r1;",
       {0x40c04000}},
      {"mov.b16 %h1, 0xb800; fma.rn.relu.f16 %h0, %h1, %h1, %h1;", {0}},

      // Packed .f32, and mixed precision.
      {TWO_THREE "add.rn.f32x2 %d0, %d1, %d1;", {0x40c0000040800000}},
      {TWO_THREE "mov.b64 %d2, 0; sub.f32x2 %d0, %d2, %d1;",
       {0xc0400000c0000000}},
      {TWO_THREE "mul.f32x2 %d0, %d1, %d1;", {0x4110000040800000}},
      {TWO_THREE "fma.rn.f32x2 %d0, %d1, %d1, %d1;", {0x4140000040c00000}},
      {"mov.b64 %d1, 0x100000001; add.ftz.f32x2 %d0, %d1, %d1;", {0}},
      {"mov.b16 %h1, 0x3c00; mov.b32 %r1, 0x33800000; add.rp.f32.f16 %r0, %h1, "
       "%r1;",
       {0x3f800001}},
      {"mov.b16 %h1, 0x3f80; mov.b32 %r1, 0x40400000; sub.f32.bf16 %r0, %h1, "
       "%r1;",
       {0xc0000000}},
      {"mov.b16 %h1, 0x3c01; mov.b32 %r1, 0xbf800000; fma.rn.f32.f16 %r0, %h1, "
       "%h1, %r1;",
       {0x3b001000}},

      // Extremes of three sources, and of magnitudes.
      {MIXED "min.f32 %r0, 0f40400000, 0f3F800000, %r1;",
       {0xbf800000, 0x3f800000, 0x3f800000}},
      {MIXED "max.abs.f32 %r0, 0f00000000, 0fBF000000, %r1;",
       {0x3f800000, 0x40000000, 0x3f000000}},
      {MIXED "min.NaN.abs.f32 %r0, %r1, 0fC0400000, 0f40800000;",
       {0x3f800000, 0x40000000, 0x7fffffff}},
      {MIXED "max.NaN.f32 %r0, 0f00000000, %r1, 0f3F800000;",
       {0x3f800000, 0x40000000, 0x7fffffff}},
      {MIXED "min.xorsign.abs.f32 %r0, %r1, 0fC0400000;",
       {0x3f800000, 0xc0000000, 0xc0400000}},
      {MIXED "max.NaN.xorsign.abs.f32 %r0, %r1, 0fC0400000;",
       {0x40400000, 0xc0400000, 0x7fffffff}},
      {"mov.b32 %r1, 0xc0003c00; mov.b32 %r2, 0x3c004200; "
       "max.xorsign.abs.f16x2 %r0, %r1, %r2;",
       {0xc0004200}},
      {"mov.b16 %h1, 0xc000; mov.b16 %h2, 0x3f80; min.NaN.xorsign.abs.bf16 "
       "%h0, %h1, %h2;",
       {0xbf80}},

      // Float conversions.
      {MIXED "cvt.rn.relu.bf16.f32 %h0, %r1;", {0, 0x4000, 0x7fff}},
      {"cvt.rn.relu.f16x2.f32 %r0, 0f3F800000, 0fC0000000;", {0x3c000000}},
      {"mov.b16 %h1, 0x3c00; cvt.f32.f16 %r0, %h1;", {0x3f800000}},
      {"cvt.rn.bf16.f32 %h0, 0f3F818000;", {0x3f82}},
      {"cvt.rn.f16x2.f32 %r0, 0f3F800000, 0f40000000;", {0x3c004000}},
      {"cvt.rzi.s32.f32 %r0, 0fBFC00000;", {0xffffffff}},
      {"cvt.rzi.u16.f32 %h0, 0f4F000000;", {0xffff}},
      {"cvt.rzi.u32.f32 %r0, 0fC0000000;", {0}},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000;", {0}},
      {"cvt.rzi.s64.f32 %d0, 0f7FC00000;", {0x8000000000000000}},
      {"cvt.rmi.f32.f32 %r0, 0fBFC00000;", {0xc0000000}},
      {"mov.b32 %r1, -1; cvt.rn.f32.s32 %r0, %r1;", {0xbf800000}},
      {"mov.b32 %r1, -1; cvt.rz.f32.u32 %r0, %r1;", {0x4f7fffff}},

      // Memory.
      {"ld.global.s8 %r0, [%data+1];", {0xffffff81}},
      {"ld.b8 %h0, [%data+1];", {0x81}},
      {"add.s64 %d1, %data, 12; ld.global.nc.b16 %d0, [%d1+-2];", {0x8b8a}},
      {"ld.global.v4.b16 {%h1, %h2, %h0, %h3}, [%data+8];", {0x8d8c}},
      {"mov.b32 %r1, 0x1ff; st.v2.b8 [%data+2], {%r1, %t}; ld.b32 %r0, "
       "[%data];",
       {0xff8180}},
      {"ld.global.v8.b32 {%r1, %r2, %r3, %r4, %r5, %r6, %r0, %r7}, [wide];",
       {7}},
      {"mov.b32 %r1, 9; st.global.v8.b32 [wide], {%t, %t, %t, %t, %t, %t, %t, "
       "%r1}; ld.global.v4.b64 {%d1, %d2, %d3, %d4}, [wide]; mov.b64 {_, %r0}, "
       "%d4;",
       {9}},
      {"ld.param.b16 %h0, [scalar+2];", {0x1234}},
      {"mov.b64 %d1, scalar; ld.param.b8 %r0, [%d1+1];", {0xab}},
      {"mul.wide.u32 %d1, %t, 4; mov.b64 %d2, table; add.s64 %d1, %d1, %d2; "
       "ld.const.b32 %r0, [%d1];",
       {7, 8, 0}},
      {"cvta.to.global.u64 %d1, %data; ld.global.b8 %r0, [%d1];", {0x80}},
      {"mov.b64 %d1, depot; cvta.local.u64 %d1, %d1; st.b32 [%d1+4], %t; "
       "bar.warp.sync -1; cvta.to.local.u64 %d1, %d1; ld.local.b32 %r0, "
       "[%d1+4];",
       {0, 1, 2}},

      // Control flow and scopes.
      {"mov.b32 %r0, 1; setp.eq.b32 %p1, %t, 0; @!%p1 mov.b32 %r0, 2;", {1, 2}},
      {"mov.b32 %r0, 1; L: add.s32 %r0, %r0, %r0; setp.le.u32 %p1, %r0, %t; "
       "@%p1 bra L;",
       {2, 2, 4, 4, 8}},
      {"mov.b32 %r0, 5; T: .branchtargets A, B; brx.idx %t, T; A: add.s32 %r0, "
       "%r0, 1; B:",
       {6, 5}},
      {"mov.b32 %r0, 5; setp.eq.b32 %p1, %t, 0; @%p1 ret;", {0, 5}},
      {"mov.b32 %r0, 5; setp.eq.b32 %p1, %t, 0; @%p1 exit;", {0, 5}},
      {"mov.b32 %r0, 5; setp.eq.b32 %p1, %t, 9; @%p1 trap;", {5}},
      {"mov.b32 %r1, 1; { .reg .b32 %r1; mov.b32 %r1, 2; } mov.b32 %r0, %r1;",
       {1}},
      {"{ bra L; trap; L: } { bra L; trap; L: } mov.b32 %r0, 1;", {1}},

      // Shuffles. 0x1e00 and 0x1e1f make segments of two lanes.
      {"shfl.sync.up.b32 %r0, %t, 1, 0, -1;", {0, 0, 1, 2}},
      {"shfl.sync.up.b32 %r1|%p0, %t, 1, 0x1e00, -1;", {0, 1, 0, 1}},
      {"shfl.sync.up.b32 %r0, %t, 1, 2, -1;", {0, 1, 2, 2}},
      {"shfl.sync.down.b32 %r0, %t, 33, 3, -1;", {1, 2, 3, 3}},
      {"shfl.sync.down.b32 %r1|%p0, %t, 1, 0x1e1f, -1;", {1, 0, 1, 0}},
      {"shfl.sync.bfly.b32 %r0, %t, 2, 0x1e1f, -1;", {0, 1, 0, 1}},
      {"shfl.sync.idx.b32 %r0, %t, 3, 0x1e1f, -1;", {1, 1, 3, 3}},
      {"mov.b32 %r0, %t; xor.b32 %r1, %t, 3; shfl.sync.idx.b32 %r0, %r0, %r1, "
       "2, 15;",
       {0, 2, 1, 0}},

      // Votes, matches and reductions.
      {PAIRS "setp.ne.b32 %p1, %t, 0; vote.sync.all.pred %p0, %p1, %r7;",
       {0, 0, 1, 1}},
      {PAIRS "setp.ne.b32 %p1, %t, 0; vote.sync.any.pred %p0, !%p1, %r7;",
       {1, 1, 0, 0}},
      {PAIRS "setp.eq.b32 %p1, %t, 0; vote.sync.uni.pred %p0, %p1, %r7;",
       {0, 0, 1, 1}},
      {PAIRS "setp.ne.b32 %p1, %t, 0; vote.sync.ballot.b32 %r0, %p1, %r7;",
       {2, 2, 12, 12}},
      {"cvt.u64.u32 %d1, %t; shl.b64 %d1, %d1, 63; match.any.sync.b64 %r0, "
       "%d1, -1;",
       {5, 2, 5}},
      {PAIRS "min.u32 %r1, %t, 1; match.all.sync.b32 %r0, %r1, %r7;",
       {0, 0, 12, 12}},
      {PAIRS "min.u32 %r1, %t, 1; match.all.sync.b32 %r2|%p0, %r1, %r7;",
       {0, 0, 1, 1}},
      {PAIRS "redux.sync.add.s32 %r0, %t, %r7;", {1, 1, 5, 5}},
      {"neg.s32 %r1, %t; redux.sync.min.s32 %r0, %r1, -1;",
       {0xffffffff, 0xffffffff}},
      {"neg.s32 %r1, %t; redux.sync.max.u32 %r0, %r1, -1;",
       {0xffffffff, 0xffffffff}},
      {"add.s32 %r1, %t, 5; redux.sync.and.b32 %r0, %r1, 3;", {4, 4}},
      {"add.s32 %r1, %t, 5; redux.sync.or.b32 %r0, %r1, 3;", {7, 7}},
      {"add.s32 %r1, %t, 5; redux.sync.xor.b32 %r0, %r1, 3;", {3, 3}},
      {MIXED "redux.sync.min.abs.f32 %r0, %r1, 7;", Values(3, 0x3f800000)},
      {MIXED "redux.sync.max.f32 %r0, %r1, 7;", Values(3, 0x40000000)},
      {MIXED PAIRS "redux.sync.min.NaN.f32 %r0, %r1, %r7;",
       {0xbf800000, 0xbf800000, 0x7fffffff}},
      {MIXED "redux.sync.max.NaN.f32 %r0, %r1, 7;", Values(3, 0x7fffffff)},
      {"mov.b32 %r0, 9; setp.eq.b32 %p1, %t, 1; @%p1 activemask.b32 %r0;",
       {9, 2, 9}},
      {PAIRS "elect.sync %r0|%p1, %r7;", {0, 0, 2, 2}},
      {"elect.sync _|%p0, -1;", {1, 0, 0}},
  };
}

} // namespace lanefuzz::ptx
