// The descriptor of the SPIR-V backend.

#include "exec/spirv/Interpreter.h"
#include "ir/OpTable.h"
#include "lowering/backends/Descriptor.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class Spirv : public BackendDescriptor {
public:
  Spirv() {
    conversionPass = "convert-gpu-to-spirv";
    kernelModuleOp = "spirv.module";
    codegenTests = "SPIRV";
    conversionTests = "GPUToSPIRV";
  }

  Attribute bufferSpace(MLIRContext *context) const override {
    return spirv::StorageClassAttr::get(context,
                                        spirv::StorageClass::StorageBuffer);
  }

  void annotateKernel(gpu::GPUFuncOp kernel, unsigned threads) const override {
    kernel->setAttr(spirv::getEntryPointABIAttrName(),
                    spirv::getEntryPointABIAttr(kernel.getContext(),
                                                {int32_t(threads), 1, 1}));
  }

  void annotateModule(ModuleOp module, const Target &target) const override;
  Value buildBallot(OpBuilder &builder, Value predicate,
                    Type type) const override;

  Strings conversions(StringRef) const override {
    return {conversionPass.str(),
            "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)"};
  }

  void addSteps(Recipe &recipe, const Pipeline &) const override;

  llvm::Expected<std::unique_ptr<Executor>>
  createEmulator(const Target &target, StringRef binary) const override {
    return spvm::createInterpreter(target, binary);
  }

  std::pair<size_t, size_t> countOpcodes(const Target &) const override {
    auto [known, total] = spvm::instructionCoverage();
    return {known, total};
  }

  CodeDigests digestKernels(StringRef binary) const override {
    return digestSpirv(binary);
  }
};

} // namespace

/// All that lanefuzz can use. With less, MLIR would emulate the narrow types.
void Spirv::annotateModule(ModuleOp module, const Target &target) const {
  MLIRContext *context = module.getContext();
  using enum spirv::Capability;
  using enum spirv::Extension;
  auto triple = spirv::VerCapExtAttr::get(
      spirv::Version::V_1_5,
      {Shader, Int8, Int16, Int64, Float16, Float64, StorageBuffer8BitAccess,
       StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote,
       GroupNonUniformBallot, GroupNonUniformShuffle,
       GroupNonUniformShuffleRelative, GroupNonUniformArithmetic,
       GroupNonUniformClustered, GroupNonUniformQuad, GroupNonUniformRotateKHR,
       SubgroupBallotKHR},
      {SPV_KHR_subgroup_rotate, SPV_KHR_shader_ballot}, context);
  auto limits = cast<spirv::ResourceLimitsAttr>(parseAttribute(
      llvm::formatv("#spirv.resource_limits<subgroup_size = {0}>",
                    target.waveSize)
          .str(),
      context));
  auto environment = spirv::TargetEnvAttr::get(triple, limits);
  module->setAttr(spirv::getTargetEnvAttrName(), environment);
  // The conversion copies this one to the spirv.module. That goes to the
  // serializer alone, whose verifier would otherwise assume SPIR-V 1.0.
  for (auto kernels : module.getOps<gpu::GPUModuleOp>())
    kernels->setAttr(spirv::getTargetEnvAttrName(), environment);
}

Value Spirv::buildBallot(OpBuilder &builder, Value predicate, Type type) const {
  Location location = builder.getUnknownLoc();
  Type i32 = builder.getI32Type();
  Value words =
      rowNamed("spirv.GroupNonUniformBallot")
          .build(builder, predicate, typeOfSlot(Slot::Words, i32, i32))
          ->getResult(0);
  auto word = [&](int64_t index) -> Value {
    Value bits = rowNamed("spirv.CompositeExtract")
                     .build(builder, words, i32, index)
                     ->getResult(0);
    return type == i32 ? bits
                       : arith::ExtUIOp::create(builder, location, type, bits);
  };
  Value low = word(0);
  if (type == i32)
    return low;
  Value high = word(1);
  Value shift = arith::ConstantIntOp::create(builder, location, type, 32);
  high = arith::ShLIOp::create(builder, location, high, shift);
  return arith::OrIOp::create(builder, location, low, high);
}

void Spirv::addSteps(Recipe &recipe, const Pipeline &) const {
  recipe.steps.push_back({Action::SerializeSpirv,
                          "mlir-translate",
                          {"--no-implicit-module", "--serialize-spirv"},
                          kinds::converted,
                          kinds::serialized,
                          Language::Binary,
                          "kernel.spv"});
  auto addSpirvTool = [&](CompileStep step) {
    step.chargedTo = "spirv-val";
    step.isVendorTool = true;
    step.isCheck = step.action == Action::ValidateSpirv;
    recipe.steps.push_back(std::move(step));
  };
  addSpirvTool({Action::ValidateSpirv,
                "spirv-val",
                {"--target-env", "vulkan1.2"},
                kinds::serialized,
                kinds::binary,
                Language::Binary,
                "kernel.spv"});
  addSpirvTool({Action::DisassembleSpirv,
                "spirv-dis",
                {"--no-header", "--no-indent"},
                kinds::serialized,
                kinds::assembly,
                Language::Spirv,
                "kernel.spvasm"});
  addSpirvTool({Action::AssembleSpirv,
                "spirv-as",
                {"--target-env", "vulkan1.2"},
                kinds::assembly,
                kinds::serialized,
                Language::Binary,
                "kernel.spv"});
}

const BackendDescriptor &spirvDescriptor() {
  static const Spirv descriptor;
  return descriptor;
}

} // namespace lanefuzz
