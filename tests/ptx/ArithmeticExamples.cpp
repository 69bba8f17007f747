// Worked examples of the integer, float and video instructions that only
// hand-written kernels use.

#include "tests/ptx/Harness.h"

namespace lanefuzz::ptx {

static Examples integerExamples() {
  return {
      {"mad.hi.sat.s32 %r0, 0x40000000, 8, 0x7fffffff;", {0x7fffffff}},
      {"mul24.lo.s32 %r0, 0x12ffffff, 3;", {0xfffffffd}},
      {"mul24.hi.u32 %r0, 0x800000, 0x800000;", {0x40000000}},
      {"mad24.lo.u32 %r0, 0x1000002, 3, 4;", {10}},
      {"mad24.hi.sat.s32 %r0, 0x400000, 0x400000, 0x7fffffff;", {0x7fffffff}},
      {"dp4a.u32.s32 %r0, 0x010203ff, 0x010101ff, 300;", {51}},
      {"dp2a.lo.s32.u32 %r0, 0xffff0002, 0x0a0b0304, 0;", {5}},
      {"dp2a.hi.s32.u32 %r0, 0xffff0002, 0x0a0b0304, 0;", {12}},
      {"sub.s32 %r1, %t, 1; fns.b32 %r0, 0xaaaaaaaa, 2, %r1;",
       {1, 0xffffffff, 3, 5}},
      {"lop3.or.b32 %r0|%p1, 0xf0, 0xcc, 0xaa, 0x80, 0;", {0x80}},
      {"setp.ne.b32 %p1, %t, 1; lop3.and.b32 _|%p0, %t, 0, 0, 0xf0, %p1;",
       {0, 0, 1}},
      {"{ .reg .b128 a, b; mov.b64 %d1, 1; mov.b64 %d2, 2; mov.b128 a, {%d1, "
       "%d2};"
       "mov.b128 b, a; mov.b128 {%r1, %r2, %r0, %r3}, b; }",
       {2}},
      {"cvt.pack.sat.s16.s32 %r0, -40000, 5;", {0x80000005}},
      {"cvt.pack.sat.u8.s32.b32 %r0, 300, -1, 0x1234;", {0x1234ff00}},
      {"sub.s32 %r1, %t, 1; slct.b32.s32 %r0, 7, 8, %r1;", {8, 7, 7}},
      {"slct.b32.f32 %r0, 7, 8, 0f80000000;", {7}},
      {"slct.b32.f32 %r0, 7, 8, 0f7FC00000;", {8}},
  };
}

static Examples floatExamples() {
  return {
      {"add.f32 %r0, 1.5, -2.5e-1;", {0x3fa00000}},
      {"sub.rm.f32 %r0, 1.0, 1.0;", {0x80000000}},
      {"add.rp.f64 %d0, 1.0, 0d0000000000000001;", {0x3ff0000000000001}},
      {"fma.rz.f64 %d0, 1.0, 1.0, 0d8000000000000001;", {0x3fefffffffffffff}},
      {"div.rp.f64 %d0, 1.0, 3.0;", {0x3fd5555555555556}},
      {"div.rz.f32 %r0, 1.0, 3.0;", {0x3eaaaaaa}},
      {"div.full.f32 %r0, 3.0, 4.0;", {0x3f400000}},
      {"div.approx.f32 %r0, 3.0, 4.0;", {0x3f400000}},
      {"div.approx.f32 %r0, 0f7F000000, 0f7F000000;", {0}},
      {"sqrt.rn.f32 %r0, 2.0;", {0x3fb504f3}},
      {"sqrt.rp.f32 %r0, 2.0;", {0x3fb504f4}},
      {"sqrt.rn.f64 %d0, 2.0;", {0x3ff6a09e667f3bcd}},
      {"sqrt.rz.f64 %d0, 2.0;", {0x3ff6a09e667f3bcc}},
      {"sqrt.rm.f64 %d0, 0d0000000000000002;", {0x1e66a09e667f3bcc}},
      {"sqrt.approx.ftz.f32 %r0, 0f00000004;", {0}},
      {"rcp.approx.f32 %r0, 0f80000000;", {0xff800000}},
      {"rcp.approx.ftz.f64 %d0, 0d4008000000000001;", {0x3fd5555500000000}},
      {"rsqrt.approx.f32 %r0, 4.0;", {0x3f000000}},
      {"rsqrt.approx.f64 %d0, 0.25;", {0x4000000000000000}},
      {"rsqrt.approx.ftz.f64 %d0, -1.0;", {0x7fffffff00000000}},
      {"sin.approx.f32 %r0, 0f3FC90FDB;", {0x3f800000}},
      {"cos.approx.f32 %r0, 0f40490FDB;", {0xbf800000}},
      {"lg2.approx.f32 %r0, 8.0;", {0x40400000}},
      {"ex2.approx.f32 %r0, -140.0;", {0x200}},
      {"ex2.approx.ftz.f32 %r0, -140.0;", {0}},
      {"mov.b32 %r1, 0xfc004200; ex2.approx.f16x2 %r0, %r1;", {0x4800}},
      {"tanh.approx.f32 %r0, 0fFF800000;", {0xbf800000}},

      {"mov.b16 %h1, 0x7e00; cvt.rzi.u64.f16 %d0, %h1;", {0x8000000000000000}},
      {"cvt.rni.s32.f64 %r0, 2.5;", {2}},
      {"cvt.rzi.s64.f32 %d0, 1e30;", {0x7fffffffffffffff}},
      {"mov.b64 %d1, 0x8000008000000001; cvt.rn.f32.u64 %r0, %d1;",
       {0x5f000001}},
      {"cvt.rn.satfinite.f16.f32 %h0, 0f7F800000;", {0x7bff}},
      {"cvt.rna.tf32.f32 %r0, 0f3F801000;", {0x3f802000}},
      {"cvt.rn.tf32.f32 %r0, 0f3F801000;", {0x3f800000}},
      {"cvt.rn.satfinite.e4m3x2.f32 %h0, 1000.0, -1.0;", {0x7eb8}},
      {"cvt.rn.satfinite.relu.e5m2x2.f32 %h0, 0f7FC00000, -1.0;", {0x7f00}},
      {"cvt.rn.satfinite.e3m2x2.f32 %h0, 100.0, -1.0;", {0x1f2c}},
      {"{ .reg .b8 b; cvt.rn.satfinite.e2m1x2.f32 b, 2.5, -9.0; cvt.u16.u8 "
       "%h0, b; }",
       {0x4f}},
      {"mov.b32 %r1, 0x3c004000; cvt.rn.satfinite.e4m3x2.f16x2 %h0, %r1;",
       {0x3840}},
      {"mov.b16 %h1, 0x7e01; cvt.rn.f16x2.e4m3x2 %r0, %h1;", {0x5f001800}},
      {"cvt.rp.ue8m0x2.f32 %h0, 1.0, 3.0;", {0x7f81}},
      {"mov.b32 %r1, 0x3f804040; cvt.rz.ue8m0x2.bf16x2 %h0, %r1;", {0x7f80}},
      {"mov.b16 %h1, 0xff80; cvt.rn.bf16x2.ue8m0x2 %r0, %h1;", {0x7fff4000}},

      {"mov.b32 %r1, 0x3c000000; mov.b32 %r2, 0; set.gt.f16x2.f16x2 %r0, %r1, "
       "%r2;",
       {0x3c000000}},
      {"mov.b32 %r1, 0x3c000000; mov.b32 %r2, 0; set.eq.u32.f16x2 %r0, %r1, "
       "%r2;",
       {0xffff}},
  };
}

/// Threads 0 to 3 test 0, a subnormal, infinity and a NaN.
static void addClassExamples(Examples &examples) {
  const std::pair<std::string, Values> classes[] = {
      {"finite", {1, 1, 0, 0}}, {"infinite", {0, 0, 1, 0}},
      {"number", {1, 1, 1, 0}}, {"notanumber", {0, 0, 0, 1}},
      {"normal", {1, 0, 0, 0}}, {"subnormal", {0, 1, 0, 0}}};
  for (const auto &[name, results] : classes)
    examples.push_back(
        {"setp.ge.u32 %p1, %t, 2; selp.b32 %r1, 0x7f7ffffe, 0, %p1;"
         "add.s32 %r1, %r1, %t; testp." +
             name + ".f32 %p0, %r1;",
         results});
}

/// Threads 0 to 3 compare what is less, equal, greater and a NaN. For unsigned
/// integers the last is greater.
static void addComparisonExamples(Examples &examples) {
  const std::pair<std::string, Values> comparisons[] = {
      {"eq", {0, 1, 0, 0}},  {"ne", {1, 0, 1, 0}},  {"lt", {1, 0, 0, 0}},
      {"le", {1, 1, 0, 0}},  {"gt", {0, 0, 1, 0}},  {"ge", {0, 1, 1, 0}},
      {"equ", {0, 1, 0, 1}}, {"neu", {1, 0, 1, 1}}, {"ltu", {1, 0, 0, 1}},
      {"leu", {1, 1, 0, 1}}, {"gtu", {0, 0, 1, 1}}, {"geu", {0, 1, 1, 1}},
      {"num", {1, 1, 1, 0}}, {"nan", {0, 0, 0, 1}}, {"lo", {1, 0, 0, 0}},
      {"ls", {1, 1, 0, 0}},  {"hi", {0, 0, 1, 1}},  {"hs", {0, 1, 1, 1}}};
  for (const auto &[name, holds] : comparisons) {
    bool isUnsigned = name == "lo" || name == "ls" || name[0] == 'h';
    auto add = [&](const std::string &opcode, const char *modifiers,
                   const char *result, const char *last, auto expect) {
      Example example{"add.s32 %r1, %t, 0x7f7ffffe; mov.b32 %r2, 0x7f7fffff;"
                      "setp.lt.u32 %p1, %t, 2;"};
      example.body.append(opcode).append(name).append(modifiers);
      example.body.append(isUnsigned ? ".u32 " : ".f32 ").append(result);
      example.body.append(", %r1, %r2").append(last);
      for (unsigned thread = 0; thread < 4; ++thread)
        example.results.push_back(expect(holds[thread] != 0, thread < 2));
      examples.push_back(example);
    };
    add("setp.", ".xor", "%p2|%p0", ", %p1;",
        [](bool is, bool other) { return !is != other; });
    add("set.", ".f32", "%r0", ";",
        [](bool is, bool) { return is ? 0x3f800000 : 0; });
    add("set.", ".or.s32", "%r0", ", !%p1;",
        [](bool is, bool other) { return is || !other ? 0xffffffff : 0; });
  }
}

static void addVideoExamples(Examples &examples) {
  struct Scalar {
    std::string name;
    int32_t result;
  };
  // Of -20 and 3.
  for (const auto &[name, result] : {Scalar{"vadd.s32.s32.u32", -17},
                                     {"vsub.s32.s32.u32", -23},
                                     {"vabsdiff.s32.s32.u32", 23},
                                     {"vmin.s32.s32.u32", -20},
                                     {"vmax.s32.s32.u32", 3},
                                     {"vshr.s32.s32.u32.wrap", -3},
                                     {"vshr.s32.s32.u32.clamp", -3}}) {
    std::string start =
        "mov.b32 %r1, -20; mov.b32 %r2, 3; mov.b32 %r3, -5;" + name;
    auto add = [&](const char *rest, int32_t value) {
      examples.push_back({start + rest, {uint32_t(value)}});
    };
    add(" %r0, %r1, %r2;", result);
    add(".add %r0, %r1, %r2, %r3;", result - 5);
    add(".min %r0, %r1, %r2, %r3;", std::min(result, -5));
    add(".max %r0, %r1, %r2, %r3;", std::max(result, -5));
  }

  struct Simd {
    std::string name;
    /// Saturated, and then the sum of the parts that are not.
    uint32_t halves, sumOfHalves, bytes, sumOfBytes;
  };
  for (const Simd &simd : {
           Simd{"vadd", 0xffff0408, 0x11408, 0xff000408, 0x11c},
           {"vsub", 0xd0000000, 0xcdfe, 0xd0000000, 0xcc},
           {"vabsdiff", 0xd0000202, 0xd202, 0xd0000202, 0xd4},
           {"vmin", 0x20000103, 0x2103, 0x20000103, 0x24},
           {"vmax", 0xf0000305, 0xf305, 0xf0000305, 0xf8},
           {"vavrg", 0x88000204, 0x8a04, 0x88000204, 0x8e},
       }) {
    auto add = [&](const char *rest, uint32_t value) {
      examples.push_back({"mov.b32 %r1, 0xf0000103; mov.b32 %r2, 0x20000305;" +
                              simd.name + rest + " %r0, %r1, %r2, %t;",
                          {value}});
    };
    add("2.u32.u32.u32.sat", simd.halves);
    add("2.u32.u32.u32.add", simd.sumOfHalves);
    add("4.u32.u32.u32.sat", simd.bytes);
    add("4.u32.u32.u32.add", simd.sumOfBytes);
  }
}

Examples arithmeticExamples() {
  Examples examples = integerExamples();
  for (const Example &example : floatExamples())
    examples.push_back(example);
  addClassExamples(examples);
  addComparisonExamples(examples);
  addVideoExamples(examples);
  return examples;
}

} // namespace lanefuzz::ptx
