// Worked examples of the instructions that shaders need beyond a campaign's:
// functions, matrices, atomics, calls and specialization constants.

#include "tests/spirv/Harness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>

namespace lanefuzz::spvm {

using Examples = std::vector<Example>;
using String = std::string;

static Values floats(std::initializer_list<float> numbers) {
  Values values;
  for (float number : numbers)
    values.push_back(std::bit_cast<uint32_t>(number));
  return values;
}

/// Turns "1 2" into " %f32_1 %f32_2".
static String constants(llvm::StringRef numbers) {
  String text;
  for (llvm::StringRef number : llvm::split(numbers, ' '))
    text += " %f32_" + number.str();
  return text;
}

static Examples functionExamples() {
  auto call = [](const String &name, const char *operands, float result) {
    return Example{"%r = OpExtInst %f32 %glsl " + name + constants(operands),
                   floats({result})};
  };
  String local = "%to = OpTypePointer Function %f32;"
                 "%x = OpVariable %to Function;";
  return {
      call("Radians", "180", 3.141592654),
      call("Degrees", "1", 57.29577951),
      call("Sin", "1", 0.8414709848),
      call("Cos", "1", 0.5403023059),
      call("Tan", "1", 1.557407725),
      call("Asin", "0.5", 0.5235987756),
      call("Acos", "0.5", 1.047197551),
      call("Atan", "1", 0.7853981634),
      call("Sinh", "1", 1.175201194),
      call("Cosh", "1", 1.543080635),
      call("Tanh", "1", 0.7615941560),
      call("Asinh", "1", 0.8813735870),
      call("Acosh", "2", 1.316957897),
      call("Atanh", "0.5", 0.5493061443),
      call("Atan2", "1 -1", 2.356194490),
      call("Pow", "4 1.5", 8),
      call("Exp", "1", 2.718281828),
      call("Log", "2", 0.6931471806),
      call("Exp2", "-2", 0.25),
      call("Log2", "32", 5),
      call("Sqrt", "2", 1.414213562),
      call("InverseSqrt", "16", 0.25),
      call("Fract", "-1.25", 0.75),
      call("FSign", "-3", -1),
      call("Round", "-2.75", -3),
      call("Step", "2 1", 0),
      call("Step", "2 2", 1),
      call("FMix", "2 10 0.25", 4),
      call("SmoothStep", "1 5 2", 0.15625),
      call("FClamp", "7 1 3", 3),
      call("NClamp", "0x1.8p+128 1 3", 1),
      {"%r = OpFRem %f32 %f32_-7 %f32_4", floats({-3})},
      {"%r = OpFMod %f32 %f32_-7 %f32_4", floats({1})},
      {"%r = OpQuantizeToF16 %f32 %f32_0x1.001p+0", floats({1})},
      {"%r = OpQuantizeToF16 %f32 %f32_0x1p-15", {0}},
      {"%r = OpExtInst %f32 %glsl Ldexp %f32_3 %u32_-1", floats({1.5})},
      {local + "%r = OpExtInst %f32 %glsl Modf %f32_-2.5 %x", floats({-0.5})},
      {local + "%y = OpExtInst %f32 %glsl Modf %f32_-2.5 %x;"
               "%r = OpLoad %f32 %x",
       floats({-2})},
      {"%x = OpVariable %cell Function;"
       "%y = OpExtInst %f32 %glsl Frexp %f32_12 %x; %r = OpLoad %u32 %x",
       {4}},
      {"%s = OpTypeStruct %f32 %f32; %x = OpExtInst %s %glsl ModfStruct "
       "%f32_2.5; %r = OpCompositeExtract %f32 %x 1",
       floats({2})},
      {"%s = OpTypeStruct %f32 %u32; %x = OpExtInst %s %glsl FrexpStruct "
       "%f32_12; %r = OpCompositeExtract %f32 %x 0",
       floats({0.75})},
  };
}

static String floatVector(const String &id, llvm::StringRef numbers) {
  return id + " = OpConstantComposite %vf" +
         std::to_string(numbers.count(' ') + 1) + constants(numbers) + ";";
}

/// Gives invocation n component n.
static String spread(const String &instruction) {
  return "%x = " + instruction + "; %r = OpVectorExtractDynamic %f32 %x %t";
}

static Examples packingExamples() {
  auto pack = [](const String &name, const char *numbers, uint32_t packed) {
    return Example{floatVector("%a", numbers) +
                       "%r = OpExtInst %u32 %glsl Pack" + name + " %a",
                   {packed}};
  };
  auto unpack = [](const String &name, const String &packed, Values results) {
    return Example{spread("OpExtInst %vf" + std::to_string(results.size()) +
                          " %glsl Unpack" + name + " %u32_" + packed),
                   std::move(results)};
  };
  return {
      pack("Snorm4x8", "-2 0.25 0 1", 0x7f002081),
      pack("Unorm4x8", "-2 0.25 0 3", 0xff004000),
      pack("Snorm2x16", "-1 0.25", 0x20008001),
      pack("Unorm2x16", "1 0.25", 0x4000ffff),
      pack("Half2x16", "1 -2", 0xc0003c00),
      unpack("Snorm4x8", "0x7f008180", floats({-1, -1, 0, 1})),
      unpack("Unorm4x8", "0xff003300", floats({0, 0.2, 0, 1})),
      unpack("Snorm2x16", "0x7fff8000", floats({-1, 1})),
      unpack("Unorm2x16", "0x3333ffff", floats({1, 0.2})),
      unpack("Half2x16", "0xc0003c00", floats({1, -2})),
      {"%a = OpConstantComposite %v2 %zero %u32_0x40080000;"
       "%x = OpExtInst %f64 %glsl PackDouble2x32 %a; %r = OpFConvert %f32 %x",
       floats({3})},
      {"%x = OpExtInst %v2 %glsl UnpackDouble2x32 %f64_3;"
       "%r = OpVectorExtractDynamic %u32 %x %t",
       {0, 0x40080000}},
  };
}

static Examples matrixExamples() {
  // The columns of %m are %a and %b.
  String given =
      floatVector("%a", "1 2") + floatVector("%b", "3 4") +
      floatVector("%up", "0 1") + floatVector("%c", "1 2 3") +
      floatVector("%d", "4 5 7") +
      "%mat = OpTypeMatrix %vf2 2; %m = OpConstantComposite %mat %a %b;";
  auto vector = [&](const String &instruction, Values results) {
    return Example{given + spread(instruction), std::move(results)};
  };
  auto secondColumn = [&](const String &instruction, Values results) {
    return Example{given + "%y = " + instruction + ";" +
                       spread("OpCompositeExtract %vf2 %y 1"),
                   std::move(results)};
  };
  auto scalar = [&](const String &instruction, float result) {
    return Example{given + "%r = " + instruction, floats({result})};
  };
  String glsl = "OpExtInst %vf2 %glsl ";
  return {
      scalar("OpDot %f32 %a %b", 11),
      vector("OpMatrixTimesVector %vf2 %m %a", floats({7, 10})),
      vector("OpVectorTimesMatrix %vf2 %a %m", floats({5, 11})),
      secondColumn("OpMatrixTimesMatrix %mat %m %m", floats({15, 22})),
      secondColumn("OpMatrixTimesScalar %mat %m %f32_2", floats({6, 8})),
      secondColumn("OpOuterProduct %mat %a %b", floats({4, 8})),
      secondColumn("OpTranspose %mat %m", floats({2, 4})),
      secondColumn("OpExtInst %mat %glsl MatrixInverse %m",
                   floats({1.5, -0.5})),
      scalar("OpExtInst %f32 %glsl Determinant %m", -2),
      scalar("OpExtInst %f32 %glsl Length %b", 5),
      scalar("OpExtInst %f32 %glsl Distance %a %b", 2.828427125),
      vector(glsl + "Normalize %b", floats({0.6, 0.8})),
      vector("OpExtInst %vf3 %glsl Cross %c %d", floats({-1, 5, -3})),
      vector(glsl + "FaceForward %a %b %up", floats({-1, -2})),
      vector(glsl + "Reflect %b %up", floats({3, -4})),
      vector(glsl + "Refract %b %up %f32_1", floats({3, -4})),
  };
}

static Examples dotExamples() {
  // The components are -1 or 255, 2, 0, 0 and 3, -2 or 254, 0, 0.
  auto dot = [](const String &name, const String &accumulator,
                uint32_t result) {
    return Example{"%r = Op" + name + " %u32 %u32_0x2ff %u32_0xfe03 " +
                       accumulator + " PackedVectorFormat4x8Bit",
                   {result}};
  };
  return {
      dot("SDot", "", -7),
      dot("UDot", "", 1273),
      dot("SUDot", "", 505),
      dot("SDotAccSat", "%u32_0x80000003", 0x80000000),
      dot("UDotAccSat", "%u32_-9", 0xffffffff),
      dot("SUDotAccSat", "%u32_-5", 500),
      {"%a = OpConstantComposite %v2 %u32_3 %u32_-4; %r = OpSDot %u32 %a %a",
       {25}},
  };
}

static Examples atomicExamples() {
  // Three invocations get 6 and what the first two make of it.
  auto thrice = [](const String &type, const String &name,
                   const String &operands, Values results) {
    return Example{
        "%to = OpTypePointer Workgroup " + type +
            "; %p = OpVariable %to Workgroup; OpStore %p " + type +
            "_6; OpControlBarrier %two %two %u32_0x108; %r = OpAtomic" + name +
            " " + type + " %p %two %zero " + operands,
        std::move(results)};
  };
  return {
      thrice("%u32", "Load", "", {6, 6, 6}),
      thrice("%u32", "Exchange", "%t", {6, 0, 1}),
      thrice("%u32", "CompareExchange", "%zero %t %u32_6", {6, 0, 0}),
      thrice("%u32", "IIncrement", "", {6, 7, 8}),
      thrice("%u32", "IDecrement", "", {6, 5, 4}),
      thrice("%u32", "IAdd", "%u32_3", {6, 9, 12}),
      thrice("%u32", "ISub", "%u32_4", {6, 2, 0xfffffffe}),
      thrice("%u32", "SMin", "%u32_-1", {6, 0xffffffff, 0xffffffff}),
      thrice("%u32", "UMin", "%u32_-1", {6, 6, 6}),
      thrice("%u32", "SMax", "%u32_-1", {6, 6, 6}),
      thrice("%u32", "UMax", "%u32_-1", {6, 0xffffffff, 0xffffffff}),
      thrice("%u32", "Xor", "%u32_3", {6, 5, 6}),
      thrice("%f32", "FAddEXT", "%f32_0.5", floats({6, 6.5, 7})),
      thrice("%f32", "FMinEXT", "%f32_-1", floats({6, -1, -1})),
      thrice("%f32", "FMaxEXT", "%f32_8", floats({6, 8, 8})),
      {"%p = OpAccessChain %word %data %one %one;"
       "OpMemoryBarrier %one %u32_0x48; OpAtomicStore %p %one %zero %u32_9;"
       "%r = OpLoad %u32 %p",
       {9}},
  };
}

static Examples otherExamples() {
  String two = "%x = OpVariable %cell Function %u32_5;"
               "%y = OpVariable %cell Function;";
  String pointers = "%p = OpAccessChain %word %results %zero %t;"
                    "%q = OpAccessChain %word %results %zero %one;";
  return {
      {"OpNop; %r = OpArrayLength %u32 %results 0", {3, 3, 3}},
      {two + "OpCopyMemory %y %x; %r = OpLoad %u32 %y", {5}},
      {pointers + "%r = OpPtrEqual %bool %p %q", {0, 1}},
      {pointers + "%r = OpPtrNotEqual %bool %p %q", {1, 0}},
      {"%plain = OpTypeArray %u32 %two; %to = OpTypePointer StorageBuffer "
       "%sparse; %p = OpAccessChain %to %data %one; %x = OpLoad %sparse %p;"
       "%y = OpCopyLogical %plain %x; %r = OpCompositeExtract %u32 %y 1",
       {0x93929190}},
      {"%x = OpSpecConstantTrue %bool; %y = OpSpecConstantFalse %bool;"
       "%r = OpSelect %bool %odd %x %y",
       {0, 1}},
      // The array has 3 * 2 elements.
      {"%a = OpSpecConstant %u32 3; %b = OpSpecConstantComposite %v2 %one %a;"
       "%c = OpSpecConstantOp %u32 CompositeExtract %b 1;"
       "%n = OpSpecConstantOp %u32 IMul %c %two; %array = OpTypeArray %u32 %n;"
       "%to = OpTypePointer Function %array; %x = OpVariable %to Function;"
       "%p = OpAccessChain %cell %x %u32_5; OpStore %p %n; %r = OpLoad %u32 %p",
       {6}},
      // The lanes return apart, and go on together.
      {"%type = OpTypeFunction %u32 %bool %u32;"
       "%f = OpFunction %u32 None %type; %c = OpFunctionParameter %bool;"
       "%v = OpFunctionParameter %u32; %l = OpLabel;"
       "OpSelectionMerge %join None; OpBranchConditional %c %then %join;"
       "%then = OpLabel; OpReturnValue %v; %join = OpLabel;"
       "OpReturnValue %u32_10; OpFunctionEnd;"
       "%x = OpFunctionCall %u32 %f %odd %t;"
       "%r = OpGroupNonUniformIAdd %u32 %sg InclusiveScan %x",
       {10, 11, 21, 24}},
      {"%r = OpGroupNonUniformQuadBroadcast %u32 %sg %t %two", {2, 2, 2, 2}},
      {"%r = OpGroupNonUniformQuadSwap %u32 %sg %t %one", {2, 3, 0, 1}},
      {"%r = OpSubgroupReadInvocationKHR %u32 %t %one", {1, 1}},
      {"%r = OpSubgroupFirstInvocationKHR %u32 %t", {0, 0, 0, 0, 4}},
      {"%r = OpSubgroupAllKHR %bool %odd", {0, 0}},
      {"%r = OpSubgroupAnyKHR %bool %odd", {1, 1, 1, 1, 0}},
      {"%r = OpSubgroupAllEqualKHR %bool %odd", {0, 0, 0, 0, 1}},
  };
}

Examples shaderExamples() {
  Examples all;
  for (auto family : {functionExamples, packingExamples, matrixExamples,
                      dotExamples, atomicExamples, otherExamples})
    llvm::append_range(all, family());
  return all;
}

} // namespace lanefuzz::spvm
