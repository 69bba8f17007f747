// Counts the instructions that a Vulkan compute shader can execute, and those
// of them that have a row.

#include "exec/spirv/Interpreter.h"
#include "exec/spirv/Opcode.h"

#include <spirv-tools/libspirv.h>

using namespace llvm;

namespace lanefuzz::spvm {

using enum spv::Op;

/// The first and the last of each run of opcodes, from SPIR-V 1.6 and the KHR
/// and EXT extensions that the headers have. Declarations, and what only OpenCL
/// or another stage can use, are left out.
static constexpr std::pair<Op, Op> computeOpcodes[] = {
    {OpNop, OpUndef},
    {OpConstantTrue, OpConstantComposite},
    {OpConstantNull, OpSpecConstantComposite},
    {OpFunctionCall, OpCopyMemory},
    {OpAccessChain, OpArrayLength},
    {OpVectorExtractDynamic, OpSampledImage},
    {OpImageSampleExplicitLod, OpImageSampleExplicitLod},
    {OpImageSampleDrefExplicitLod, OpImageSampleDrefExplicitLod},
    {OpImageSampleProjExplicitLod, OpImageSampleProjExplicitLod},
    {OpImageSampleProjDrefExplicitLod, OpImage},
    {OpImageQuerySizeLod, OpImageQuerySize},
    {OpImageQueryLevels, OpConvertPtrToU},
    {OpConvertUToPtr, OpConvertUToPtr},
    {OpBitcast, OpIsInf},
    {OpLogicalEqual, OpBitCount},
    {OpControlBarrier, OpAtomicCompareExchange},
    {OpAtomicIIncrement, OpSelectionMerge},
    {OpBranch, OpSwitch},
    {OpReturn, OpUnreachable},
    {OpImageSparseSampleExplicitLod, OpImageSparseSampleExplicitLod},
    {OpImageSparseSampleDrefExplicitLod, OpImageSparseSampleDrefExplicitLod},
    {OpImageSparseFetch, OpImageSparseTexelsResident},
    {OpImageSparseRead, OpImageSparseRead},
    {OpGroupNonUniformElect, OpPtrDiff},
    {OpSubgroupBallotKHR, OpSubgroupReadInvocationKHR},
    {OpConvertUToAccelerationStructureKHR,
     OpConvertUToAccelerationStructureKHR},
    {OpSDot, OpSUDotAccSat},
    {OpRayQueryInitializeKHR, OpRayQueryGetIntersectionTypeKHR},
    {OpReadClockKHR, OpReadClockKHR},
    {OpAtomicFMinEXT, OpAtomicFMaxEXT},
    {OpRayQueryGetRayTMinKHR, OpAtomicFAddEXT},
};

static constexpr std::pair<GLSLstd450, GLSLstd450> computeFunctions[] = {
    {GLSLstd450Round, GLSLstd450FMix},
    {GLSLstd450Step, GLSLstd450FindUMsb},
    {GLSLstd450NMin, GLSLstd450NClamp},
};

InstructionCoverage instructionCoverage() {
  InstructionCoverage coverage = {0, 0};
  auto count = [&](OpcodeKey key) {
    ++coverage.total;
    coverage.known += findOpcode(key) != nullptr;
  };
  for (auto [first, last] : computeOpcodes)
    for (auto number = uint32_t(first); number <= uint32_t(last); ++number)
      if (StringRef(spvOpcodeString(number)) != "unknown")
        count(Op(number));
  for (auto [first, last] : computeFunctions)
    for (uint32_t number = first; number <= last; ++number)
      count(GLSLstd450(number));
  return coverage;
}

} // namespace lanefuzz::spvm
