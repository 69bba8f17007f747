// The module around a test's SPIR-V.

#include "tests/spirv/Harness.h"

#include "exec/spirv/Interpreter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

#include <map>

using namespace llvm;

namespace lanefuzz::spvm {

static constexpr const char *skeleton = R"(
  OpCapability Shader; OpCapability Int8; OpCapability Int16
  OpCapability Int64; OpCapability Float16; OpCapability Float64
  OpCapability StorageBuffer8BitAccess; OpCapability SubgroupBallotKHR
  OpCapability GroupNonUniformVote; OpCapability GroupNonUniformBallot
  OpCapability GroupNonUniformShuffle; OpCapability GroupNonUniformClustered
  OpCapability GroupNonUniformShuffleRelative
  OpCapability GroupNonUniformArithmetic; OpCapability GroupNonUniformRotateKHR
  OpCapability GroupNonUniformQuad; OpCapability SubgroupVoteKHR
  OpCapability DotProduct; OpCapability DotProductInputAll
  OpCapability DotProductInput4x8BitPacked; OpCapability VariablePointers
  OpCapability AtomicFloat32AddEXT; OpCapability AtomicFloat32MinMaxEXT
  OpExtension "SPV_KHR_subgroup_vote"; OpExtension "SPV_KHR_integer_dot_product"
  OpExtension "SPV_EXT_shader_atomic_float_add"
  OpExtension "SPV_EXT_shader_atomic_float_min_max"
  OpExtension "SPV_KHR_8bit_storage"; OpExtension "SPV_KHR_shader_ballot"
  OpExtension "SPV_KHR_subgroup_rotate"
  OpExtension "SPV_KHR_no_integer_wrap_decoration"
  %glsl = OpExtInstImport "GLSL.std.450"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "k" %index %results %data %scalar {5}
  OpExecutionMode %main LocalSize {0} 1 1
  {1}
  OpDecorate %index BuiltIn LocalInvocationIndex
  OpDecorate %results DescriptorSet 0; OpDecorate %results Binding 0
  OpDecorate %data DescriptorSet 0; OpDecorate %data Binding 1
  OpDecorate %scalar DescriptorSet 0; OpDecorate %scalar Binding 2
  OpDecorate %words ArrayStride 4; OpDecorate %sparse ArrayStride 8
  OpDecorate %Results Block; OpMemberDecorate %Results 0 Offset 0
  OpDecorate %Scalar Block; OpMemberDecorate %Scalar 0 Offset 0
  OpDecorate %Data Block; OpMemberDecorate %Data 0 Offset 0
  OpMemberDecorate %Data 1 Offset 8
  %void = OpTypeVoid; %signature = OpTypeFunction %void; %bool = OpTypeBool
  %u8 = OpTypeInt 8 0; %u16 = OpTypeInt 16 0; %u32 = OpTypeInt 32 0
  %u64 = OpTypeInt 64 0; %f16 = OpTypeFloat 16; %f32 = OpTypeFloat 32
  %f64 = OpTypeFloat 64; %v2 = OpTypeVector %u32 2; %v4 = OpTypeVector %u32 4
  %vf2 = OpTypeVector %f32 2; %vf3 = OpTypeVector %f32 3
  %vf4 = OpTypeVector %f32 4
  %true = OpConstantTrue %bool; %false = OpConstantFalse %bool
  %sg = OpConstant %u32 3; %zero = OpConstant %u32 0
  %one = OpConstant %u32 1; %two = OpConstant %u32 2
  %pair = OpTypeStruct %u32 %u32; %words = OpTypeRuntimeArray %u32
  %sparse = OpTypeArray %u32 %two; %Results = OpTypeStruct %words
  %Data = OpTypeStruct %u8 %sparse; %Scalar = OpTypeStruct %u32
  %word = OpTypePointer StorageBuffer %u32; %cell = OpTypePointer Function %u32
  %toIndex = OpTypePointer Input %u32; %index = OpVariable %toIndex Input
  %toResults = OpTypePointer StorageBuffer %Results
  %toData = OpTypePointer StorageBuffer %Data
  %toScalar = OpTypePointer StorageBuffer %Scalar
  %results = OpVariable %toResults StorageBuffer
  %data = OpVariable %toData StorageBuffer
  %scalar = OpVariable %toScalar StorageBuffer
  {2}
  %main = OpFunction %void None %signature; %entry = OpLabel
  {3}
  %t = OpLoad %u32 %index; %parity = OpBitwiseAnd %u32 %t %one
  %odd = OpIEqual %bool %parity %one
  {4}
  %slot = OpAccessChain %word %results %zero %t; OpStore %slot %bits
  OpReturn; OpFunctionEnd
  {6}
)";

std::string assembleModule(const std::string &text) {
  std::string lines = text;
  std::ranges::replace(lines, ';', '\n');
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
  tools.SetMessageConsumer(
      [](spv_message_level_t, const char *, const spv_position_t &,
         const char *message) { ADD_FAILURE() << message; });
  std::vector<uint32_t> words;
  tools.Assemble(lines, &words);
  return {reinterpret_cast<char *>(words.data()), 4 * words.size()};
}

/// Turns %u8_-1 into an id that the assembler takes, and declares it.
static std::string declareConstants(StringRef body, std::string &declarations) {
  std::map<std::string, std::string> ids;
  std::string rewritten;
  Regex constant("(%[uf][0-9]+)_([-+.0-9a-fpx]+)");
  for (SmallVector<StringRef> match; constant.match(body, &match);) {
    auto [id, isNew] =
        ids.try_emplace(match[0].str(), "%c" + std::to_string(ids.size()));
    std::string value = match[2].str();
    unsigned bits;
    if (int64_t number; match[1][1] == 'u' && to_integer(match[2], number) &&
                        to_integer(match[1].drop_front(2), bits))
      value = std::to_string(number & maskTrailingOnes<uint64_t>(bits));
    if (isNew)
      declarations +=
          formatv("{0} = OpConstant {1} {2}\n", id->second, match[1], value);
    rewritten += std::string(body.begin(), match[0].begin()) + id->second;
    body = body.drop_front(match[0].end() - body.begin());
  }
  return rewritten + body.str();
}

std::string assemble(StringRef body, unsigned threads) {
  std::string annotations, declarations, variables, code, interface, functions;
  std::string text = declareConstants(body, declarations);
  std::ranges::replace(text, '\n', ';');
  Regex isAnnotation("Op(Decorate|MemberDecorate|ExecutionMode)");
  Regex isDeclaration("Op(Type|Constant|SpecConstant)");
  Regex isGlobal("OpVariable.*(Input|Private|Workgroup|Uniform)");
  bool inFunction = false;
  for (StringRef statement : split(text, ';')) {
    inFunction |= statement.contains("OpFunction ");
    if (isGlobal.match(statement))
      interface += statement.split('=').first;
    std::string &section =
        inFunction                      ? functions
        : isAnnotation.match(statement) ? annotations
        : isDeclaration.match(statement) || isGlobal.match(statement)
            ? declarations
        : statement.contains("OpVariable") ? variables
                                           : code;
    section += statement.str() + "\n";
    inFunction &= !statement.contains("OpFunctionEnd");
  }
  if (Regex("%r = Op[A-Za-z0-9]+ %bool").match(body))
    code += "%bits = OpSelect %u32 %r %one %zero";
  else if (Regex("%r = Op[A-Za-z0-9]+ %f32").match(body))
    code += "%bits = OpBitcast %u32 %r";
  else
    code += formatv("%bits = OpCopyObject %u32 {0}",
                    body.contains("%r = ") ? "%r" : "%zero");
  return assembleModule(formatv(skeleton, threads, annotations, declarations,
                                variables, code, interface, functions));
}

Launch launchOf(unsigned threads) {
  Argument data{Argument::Kind::Buffer, {}};
  for (unsigned index = 0; index < 24; ++index)
    data.bytes.push_back(0x80 + index);
  return {
      .kernel = "k",
      .threads = threads,
      .arguments = {{Argument::Kind::Buffer, std::vector<uint8_t>(4 * threads)},
                    data,
                    {Argument::Kind::Scalar, {0xcd, 0xab, 0x34, 0x12}}},
      .instructionBudget = 1000};
}

LaunchResult runBody(StringRef body, const Launch &launch,
                     unsigned subgroupSize) {
  auto interpreter = createInterpreter(targetOf(subgroupSize),
                                       assemble(body, launch.threads.x));
  if (interpreter)
    return (*interpreter)->run(launch);
  ADD_FAILURE() << toString(interpreter.takeError());
  return {.arguments = launch.arguments};
}

Values resultsOf(const LaunchResult &result) {
  EXPECT_EQ(result.status, LaunchResult::Status::Finished) << result.reason;
  const std::vector<uint8_t> &bytes = result.arguments[0].bytes;
  Values values;
  for (size_t offset = 0; offset < bytes.size(); offset += 4)
    values.push_back(support::endian::read32le(&bytes[offset]));
  return values;
}

} // namespace lanefuzz::spvm
