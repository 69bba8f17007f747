// Worked examples, at least one for each row of the instruction tables.

#include "tests/spirv/Harness.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz::spvm {

using Examples = std::vector<Example>;
using String = std::string;

/// Gives the upper half of an extended result.
static String upper(const String &instruction) {
  return "%x = " + instruction + "; %r = OpCompositeExtract %u32 %x 1";
}

static String widened(const String &instruction) {
  return "%x = " + instruction + "; %r = OpUConvert %u32 %x";
}

static String glsl(const String &type, const String &call) {
  return "%r = OpExtInst " + type + " %glsl " + call;
}

static Examples integerExamples() {
  // Compares -1, 0 and 1 with 0.
  auto compare = [](const String &opcode) {
    return "%x = OpISub %u32 %t %u32_1; %r = " + opcode + " %bool %x %u32_0";
  };
  // Goes through false and false, true and false, false and true, both true.
  auto logical = [](const String &opcode) {
    return "%x = OpUGreaterThan %bool %t %u32_1; %r = " + opcode +
           " %bool %odd %x";
  };
  return {
      {widened("OpIAdd %u8 %u8_200 %u8_100"), {44}},
      {"OpDecorate %r NoSignedWrap; %r = OpIAdd %u32 %u32_-1 %u32_2", {1}},
      {"%r = OpISub %u32 %u32_1 %u32_2", {0xffffffff}},
      {widened("OpIMul %u16 %u16_0x101 %u16_0x100"), {0x100}},
      {"%r = OpSNegate %u32 %u32_2", {0xfffffffe}},
      {"%r = OpUDiv %u32 %u32_-7 %u32_2", {0x7ffffffc}},
      {"%r = OpUMod %u32 %u32_-7 %u32_10", {9}},
      {widened("OpSDiv %u8 %u8_-7 %u8_2"), {0xfd}},
      {"%r = OpSRem %u32 %u32_7 %u32_4", {3}},
      {"%r = OpSMod %u32 %u32_7 %u32_5", {2}},
      {"%r = OpUConvert %u32 %u64_0x500000006", {6}},
      {"%r = OpSConvert %u32 %u8_0x80", {0xffffff80}},
      {upper("OpIAddCarry %pair %t %u32_-1"), {0, 1}},
      {upper("OpISubBorrow %pair %t %u32_1"), {1, 0}},
      {upper("OpUMulExtended %pair %u32_-1 %u32_4"), {3}},
      {upper("OpSMulExtended %pair %u32_-1 %u32_4"), {0xffffffff}},
      {"%x = OpSMulExtended %pair %u32_-1 %u32_4; %r = OpCompositeExtract %u32 "
       "%x 0",
       {0xfffffffc}},

      {"%r = OpBitwiseAnd %u32 %u32_12 %u32_10", {8}},
      {"%r = OpBitwiseOr %u32 %u32_12 %u32_10", {14}},
      {"%r = OpBitwiseXor %u32 %u32_12 %u32_10", {6}},
      {widened("OpNot %u16 %u16_1"), {0xfffe}},
      {widened("OpShiftLeftLogical %u8 %u8_3 %u32_7"), {0x80}},
      {widened("OpShiftRightLogical %u64 %u64_-1 %u8_60"), {15}},
      {widened("OpShiftRightArithmetic %u8 %u8_0x80 %u8_2"), {0xe0}},
      {"%r = OpBitCount %u32 %u32_-2", {31}},
      {"%r = OpBitReverse %u32 %u32_6", {0x60000000}},
      {"%r = OpBitFieldUExtract %u32 %u32_0xabcd %u32_4 %u32_8", {0xbc}},
      {"%r = OpBitFieldSExtract %u32 %u32_0xabcd %u32_8 %t",
       {0, 0xffffffff, 0xffffffff, 3}},
      {"%r = OpBitFieldInsert %u32 %u32_0xffff %u32_0x1ab %u32_4 %u32_8",
       {0xfabf}},

      {logical("OpLogicalAnd"), {0, 0, 0, 1}},
      {logical("OpLogicalOr"), {0, 1, 1, 1}},
      {logical("OpLogicalEqual"), {1, 0, 0, 1}},
      {logical("OpLogicalNotEqual"), {0, 1, 1, 0}},
      {"%r = OpLogicalNot %bool %odd", {1, 0}},
      {compare("OpIEqual"), {0, 1, 0}},
      {compare("OpINotEqual"), {1, 0, 1}},
      {compare("OpULessThan"), {0, 0, 0}},
      {compare("OpSLessThan"), {1, 0, 0}},
      {compare("OpULessThanEqual"), {0, 1, 0}},
      {compare("OpSLessThanEqual"), {1, 1, 0}},
      {compare("OpUGreaterThan"), {1, 0, 1}},
      {compare("OpSGreaterThan"), {0, 0, 1}},
      {compare("OpUGreaterThanEqual"), {1, 1, 1}},
      {compare("OpSGreaterThanEqual"), {0, 1, 1}},

      {glsl("%u32", "SAbs %u32_-3"), {3}},
      {glsl("%u32", "SSign %u32_-3"), {0xffffffff}},
      {glsl("%u32", "UMin %u32_-1 %u32_1"), {1}},
      {glsl("%u32", "UMax %u32_-1 %u32_1"), {0xffffffff}},
      {glsl("%u32", "SMin %u32_-1 %u32_1"), {0xffffffff}},
      {glsl("%u32", "SMax %u32_-1 %u32_1"), {1}},
      {glsl("%u32", "UClamp %t %u32_1 %u32_2"), {1, 1, 2, 2}},
      {glsl("%u32", "SClamp %t %u32_-1 %u32_1"), {0, 1, 1}},
      {glsl("%u32", "FindILsb %t"), {0xffffffff, 0, 1, 0}},
      {glsl("%u32", "FindUMsb %t"), {0xffffffff, 0, 1, 1}},
      {glsl("%u32", "FindSMsb %u32_-5"), {2}},
  };
}

static Examples floatExamples() {
  // The largest float, infinity and a NaN.
  String edges = "%e = OpIAdd %u32 %t %u32_0x7f7fffff; %x = OpBitcast %f32 %e;";
  // Compares 0, 1, 2 and a NaN with 1.
  auto compare = [](const String &opcode) {
    return "%f = OpConvertUToF %f32 %t; %last = OpIEqual %bool %t %u32_3;"
           "%x = OpSelect %f32 %last %f32_0x1.8p+128 %f; %r = " +
           opcode + " %bool %x %f32_1";
  };
  return {
      {"%r = OpFAdd %f32 %f32_1 %f32_2", {0x40400000}},
      {"%r = OpFSub %f32 %f32_1 %f32_2", {0xbf800000}},
      {"%x = OpFMul %f16 %f16_3 %f16_2; %r = OpFConvert %f32 %x", {0x40c00000}},
      {"%x = OpFDiv %f64 %f64_1 %f64_3; %r = OpFConvert %f32 %x", {0x3eaaaaab}},
      {"%v = OpConstantComposite %vf2 %f32_1 %f32_2;"
       "%x = OpVectorTimesScalar %vf2 %v %f32_3; %r = OpCompositeExtract %f32 "
       "%x 1",
       {0x40c00000}},
      {"%r = OpFNegate %f32 %f32_0", {0x80000000}},
      {glsl("%f32", "Fma %f32_2 %f32_3 %f32_1"), {0x40e00000}},
      {glsl("%f32", "FAbs %f32_-1"), {0x3f800000}},
      {glsl("%f32", "FMin %f32_1 %f32_-2"), {0xc0000000}},
      {glsl("%f32", "FMax %f32_-2 %f32_1"), {0x3f800000}},
      {edges + glsl("%f32", "NMin %x %f32_1"),
       {0x3f800000, 0x3f800000, 0x3f800000}},
      {edges + glsl("%f32", "NMax %f32_1 %x"),
       {0x7f7fffff, 0x7f800000, 0x3f800000}},
      {glsl("%f32", "Floor %f32_-1.25"), {0xc0000000}},
      {glsl("%f32", "Ceil %f32_1.25"), {0x40000000}},
      {glsl("%f32", "Trunc %f32_-1.75"), {0xbf800000}},
      {glsl("%f32", "RoundEven %f32_2.5"), {0x40000000}},

      {compare("OpFOrdEqual"), {0, 1, 0, 0}},
      {compare("OpFUnordEqual"), {0, 1, 0, 1}},
      {compare("OpFOrdNotEqual"), {1, 0, 1, 0}},
      {compare("OpFUnordNotEqual"), {1, 0, 1, 1}},
      {compare("OpFOrdLessThan"), {1, 0, 0, 0}},
      {compare("OpFUnordLessThan"), {1, 0, 0, 1}},
      {compare("OpFOrdLessThanEqual"), {1, 1, 0, 0}},
      {compare("OpFUnordLessThanEqual"), {1, 1, 0, 1}},
      {compare("OpFOrdGreaterThan"), {0, 0, 1, 0}},
      {compare("OpFUnordGreaterThan"), {0, 0, 1, 1}},
      {compare("OpFOrdGreaterThanEqual"), {0, 1, 1, 0}},
      {compare("OpFUnordGreaterThanEqual"), {0, 1, 1, 1}},
      {edges + "%r = OpIsNan %bool %x", {0, 0, 1}},
      {edges + "%r = OpIsInf %bool %x", {0, 1, 0}},

      {"%r = OpConvertFToU %u32 %f32_0x1p+31", {0x80000000}},
      {"%r = OpConvertFToS %u32 %f32_-1.75", {0xffffffff}},
      {"%r = OpConvertUToF %f32 %u8_-1", {0x437f0000}},
      {"%r = OpConvertSToF %f32 %u8_-1", {0xbf800000}},
  };
}

static Examples dataExamples() {
  // Gives component %t of %x.
  auto spread = [](const String &instruction) {
    return "%v = OpConstantComposite %v2 %u32_5 %u32_6; %x = " + instruction +
           "; %r = OpVectorExtractDynamic %u32 %x %t";
  };
  String flags = "%b2 = OpTypeVector %bool 2;";
  String second = "%p = OpAccessChain %word %data %u32_1 %u32_1;";
  return {
      {"%r = OpSpecConstant %u32 9", {9}},
      {"%r = OpSelect %u32 %odd %u32_1 %u32_2", {2, 1}},
      {"%u = OpUndef %u32; %r = OpSelect %u32 %true %t %u", {0, 1}},
      {spread("OpConstantNull %v2"), {0, 0}},
      {spread("OpIAdd %v2 %v %v"), {10, 12}},
      {spread("OpCompositeConstruct %v4 %t %v %t"), {0, 5, 6, 3}},
      {spread("OpCompositeInsert %v2 %u32_9 %v 1"), {5, 9}},
      {spread("OpVectorInsertDynamic %v2 %v %u32_9 %u32_0"), {9, 6}},
      {"%w = OpConstantComposite %v2 %u32_7 %u32_8;" +
           spread("OpVectorShuffle %v4 %v %w 3 0 2 1"),
       {8, 5, 7, 6}},
      {spread("OpBitcast %v2 %u64_0x700000008"), {8, 7}},
      {"%b4 = OpTypeVector %u8 4; %x = OpCompositeConstruct %b4 %u8_1 %u8_2 "
       "%u8_3 %u8_4; %r = OpBitcast %u32 %x",
       {0x04030201}},
      {flags +
           "%c = OpConstantComposite %b2 %false %true; %z = OpConstantNull "
           "%v2;" +
           spread("OpSelect %v2 %c %v %z"),
       {0, 6}},
      {flags + "%x = OpCompositeConstruct %b2 %false %odd; %r = OpAny %bool %x",
       {0, 1}},
      {flags + "%x = OpCompositeConstruct %b2 %true %odd; %r = OpAll %bool %x",
       {0, 1}},

      {"%p = OpAccessChain %word %data %u32_1 %t; %r = OpLoad %u32 %p",
       {0x8b8a8988, 0x93929190}},
      {"%toArray = OpTypePointer StorageBuffer %sparse; %p = OpAccessChain "
       "%toArray %data %u32_1; %x = OpLoad %sparse %p; %r = OpCompositeExtract "
       "%u32 %x 1",
       {0x93929190}},
      {"%p = OpInBoundsAccessChain %word %scalar %u32_0; %r = OpLoad %u32 %p "
       "Aligned 4",
       {0x1234abcd}},
      {second + "%r = OpAtomicAnd %u32 %p %u32_1 %u32_0 %u32_0xff",
       {0x93929190, 0x90}},
      {second + "%x = OpAtomicOr %u32 %p %u32_1 %u32_0 %t; %r = OpLoad %u32 %p",
       {0x93929193, 0x93929193, 0x93929193}},
      {"%x = OpVariable %cell Function %u32_4; %r = OpLoad %u32 %x", {4}},
      {"%toPair = OpTypePointer Function %pair; %x = OpVariable %toPair "
       "Function;"
       "%p = OpAccessChain %cell %x %u32_1; OpStore %p %t;"
       "%y = OpLoad %pair %x; %r = OpCompositeExtract %u32 %y 1",
       {0, 1}},
  };
}

static Examples controlExamples() {
  return {
      {R"(OpSelectionMerge %join None; OpBranchConditional %odd %then %join
          %then = OpLabel; OpBranch %join
          %dead = OpLabel; OpUnreachable
          %join = OpLabel; %r = OpPhi %u32 %u32_1 %then %u32_2 %entry)",
       {2, 1}},
      {R"(OpSelectionMerge %join None; OpSwitch %t %join 2 %a 0 %b
          %a = OpLabel; OpBranch %join
          %b = OpLabel; OpReturn
          %join = OpLabel; %r = OpPhi %u32 %u32_7 %a %u32_8 %entry)",
       {0, 8, 7, 8}},
      // Two phis swap their values %t times.
      {R"(OpBranch %head; %head = OpLabel
          %r = OpPhi %u32 %u32_5 %entry %s %head
          %s = OpPhi %u32 %u32_6 %entry %r %head
          %i = OpPhi %u32 %u32_0 %entry %next %head
          %next = OpIAdd %u32 %i %u32_1; %again = OpULessThan %bool %i %t
          OpLoopMerge %end %head None; OpBranchConditional %again %head %end
          %end = OpLabel)",
       {5, 6, 5, 6}},
  };
}

static Examples groupExamples() {
  auto group = [](const String &name, const String &type, const String &rest) {
    return "%r = OpGroupNonUniform" + name + " " + type + " %sg " + rest;
  };
  // Keeps the lanes whose value is undefined out of the result.
  auto only = [](const String &condition, const String &name) {
    return "%x = OpGroupNonUniform" + name +
           " %u32 %sg %t %u32_1; %ok = " + condition +
           "; %r = OpSelect %u32 %ok %x %u32_9";
  };
  // Lanes 1 and 2, and bits beyond the subgroup.
  String mask = "%m = OpConstantComposite %v4 %u32_0x16 %u32_1 %u32_1 %u32_1;";
  String below5 = "%x = OpULessThan %bool %t %u32_5;";
  return {
      {"%id = OpISub %u32 %u32_3 %t;" + group("Shuffle", "%u32", "%t %id"),
       {3, 2, 1, 0}},
      {group("ShuffleXor", "%u32", "%t %u32_1"), {1, 0, 3, 2, 5, 4}},
      {only("OpINotEqual %bool %t %u32_0", "ShuffleUp"), {9, 0, 1, 2}},
      {only("OpINotEqual %bool %t %u32_3", "ShuffleDown"), {1, 2, 3, 9}},
      {group("RotateKHR", "%u32", "%t %u32_7"), {3, 0, 1, 2}},
      {group("RotateKHR", "%u32", "%t %u32_1 %u32_2"), {1, 0, 3, 2}},
      {group("Broadcast", "%u32", "%t %u32_1"), {1, 1, 1, 1, 5, 5}},
      {group("BroadcastFirst", "%u32", "%t"), {0, 0, 0, 0, 4}},
      {group("Elect", "%bool", ""), {1, 0, 0, 0, 1}},
      {below5 + group("All", "%bool", "%x"), {1, 1, 1, 1, 0, 0}},
      {group("Any", "%bool", "%odd"), {1, 1, 1, 1, 0}},
      {below5 + group("AllEqual", "%bool", "%x"), {1, 1, 1, 1, 0, 0}},
      {"%x = OpSelect %f32 %odd %f32_0 %f32_-0;" +
           group("AllEqual", "%bool", "%x"),
       {1, 1}},

      {"%x = OpGroupNonUniformBallot %v4 %sg %odd; %r = OpVectorExtractDynamic "
       "%u32 %x %t",
       {10, 0, 0, 0}},
      {"%x = OpSubgroupBallotKHR %v4 %odd; %r = OpCompositeExtract %u32 %x 0",
       {2, 2, 2}},
      {mask + group("InverseBallot", "%bool", "%m"), {0, 1, 1, 0}},
      {mask + group("BallotBitExtract", "%bool", "%m %t"), {0, 1, 1, 0}},
      {mask + group("BallotBitCount", "%u32", "Reduce %m"), {2}},
      {mask + group("BallotBitCount", "%u32", "InclusiveScan %m"),
       {0, 1, 2, 2}},
      {mask + group("BallotBitCount", "%u32", "ExclusiveScan %m"),
       {0, 0, 1, 2}},
      {mask + group("BallotFindLSB", "%u32", "%m"), {1}},
      {mask + group("BallotFindMSB", "%u32", "%m"), {2}},
  };
}

/// An exclusive scan shows the identity, a lone value and a combination.
static Examples reductionExamples() {
  auto scan = [](const String &name, const String &type, const String &first,
                 const String &second) {
    return "%x = OpSelect " + type + " %odd " + second + " " + first +
           "; %r = OpGroupNonUniform" + name + " " + type +
           " %sg ExclusiveScan %x";
  };
  auto integers = [&](const String &name) {
    return scan(name, "%u32", "%u32_6", "%u32_-4");
  };
  auto floats = [&](const String &name) {
    return scan(name, "%f32", "%f32_2", "%f32_-4");
  };
  String sum = "%r = OpGroupNonUniformIAdd %u32 %sg ";
  return {
      {sum + "Reduce %t", {6, 6, 6, 6, 9, 9}},
      {sum + "InclusiveScan %t", {0, 1, 3, 6}},
      {sum + "ClusteredReduce %t %u32_2", {1, 1, 5, 5, 4}},
      {integers("IAdd"), {0, 6, 2}},
      {integers("IMul"), {1, 6, 0xffffffe8}},
      {integers("UMin"), {0xffffffff, 6, 6}},
      {integers("UMax"), {0, 6, 0xfffffffc}},
      {integers("SMin"), {0x7fffffff, 6, 0xfffffffc}},
      {integers("SMax"), {0x80000000, 6, 6}},
      {integers("BitwiseAnd"), {0xffffffff, 6, 4}},
      {integers("BitwiseOr"), {0, 6, 0xfffffffe}},
      {integers("BitwiseXor"), {0, 6, 0xfffffffa}},
      {scan("LogicalAnd", "%bool", "%true", "%false"), {1, 1, 0, 0}},
      {scan("LogicalOr", "%bool", "%true", "%false"), {0, 1, 1, 1}},
      {scan("LogicalXor", "%bool", "%true", "%false"), {0, 1, 1, 0}},
      {floats("FAdd"), {0, 0x40000000, 0xc0000000}},
      {floats("FMul"), {0x3f800000, 0x40000000, 0xc1000000}},
      {floats("FMin"), {0x7f800000, 0x40000000, 0xc0800000}},
      {floats("FMax"), {0xff800000, 0x40000000, 0x40000000}},
  };
}

const Examples &allExamples() {
  static const Examples examples = [] {
    Examples all;
    for (auto family :
         {integerExamples, floatExamples, dataExamples, controlExamples,
          groupExamples, reductionExamples, shaderExamples})
      llvm::append_range(all, family());
    return all;
  }();
  return examples;
}

} // namespace lanefuzz::spvm
