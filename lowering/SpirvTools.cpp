// Serializes, validates, assembles and disassembles SPIR-V.

#include "lowering/SpirvTools.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Target/SPIRV/Serialization.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir;

namespace lanefuzz {

using Words = std::vector<uint32_t>;

static spirv::ModuleOp spirvModuleIn(ModuleOp module) {
  auto modules = module.getOps<spirv::ModuleOp>();
  if (!modules.empty())
    return *modules.begin();
  module.emitError("the passes left no spirv.module");
  std::_Exit(EXIT_FAILURE);
}

void stateSpirvRequirements(ModuleOp module) {
  spirv::ModuleOp kernels = spirvModuleIn(module);
  spirv::VerCapExtAttr deduced = kernels.getVceTripleAttr();
  llvm::SetVector<spirv::Capability> capabilities(llvm::from_range,
                                                  deduced.getCapabilities());
  llvm::SetVector<spirv::Extension> extensions(llvm::from_range,
                                               deduced.getExtensions());
  // For the built-in behind `gpu.lane_id`.
  capabilities.insert(spirv::Capability::GroupNonUniform);
  if (capabilities.contains(spirv::Capability::GroupNonUniformRotateKHR))
    extensions.insert(spirv::Extension::SPV_KHR_subgroup_rotate);
  // The entry points' interfaces were written for the version of the target.
  kernels.setVceTripleAttr(spirv::VerCapExtAttr::get(
      spirv::lookupTargetEnv(kernels).getVersion(), capabilities.getArrayRef(),
      extensions.getArrayRef(), module.getContext()));
}

static std::string toBytes(ArrayRef<uint32_t> words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * 4};
}

static Words toWords(StringRef binary) {
  Words words(binary.size() / 4);
  std::memcpy(words.data(), binary.data(), words.size() * 4);
  return words;
}

std::string serializeSpirv(ModuleOp module) {
  SmallVector<uint32_t> words;
  if (failed(spirv::serialize(spirvModuleIn(module), words)))
    std::_Exit(EXIT_FAILURE);
  return toBytes(words);
}

static void runTool(function_ref<bool(const spvtools::SpirvTools &)> tool) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
  tools.SetMessageConsumer([](spv_message_level_t level, const char *,
                              const spv_position_t &, const char *message) {
    if (level <= SPV_MSG_ERROR)
      llvm::errs() << "invalid output: " << message << "\n";
  });
  if (!tool(tools))
    std::_Exit(EXIT_FAILURE);
}

void validateSpirv(StringRef binary) {
  runTool([&](const auto &tools) { return tools.Validate(toWords(binary)); });
}

std::string disassembleSpirv(StringRef binary) {
  std::string text;
  runTool([&](const auto &tools) {
    return tools.Disassemble(toWords(binary), &text);
  });
  return text;
}

std::string assembleSpirv(StringRef text) {
  Words words;
  runTool([&](const auto &tools) {
    return tools.Assemble(text.data(), text.size(), &words);
  });
  return toBytes(words);
}

} // namespace lanefuzz
