// Serializes, validates, assembles and disassembles SPIR-V.

#include "lowering/SpirvTools.h"

#include "lowering/ModuleText.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/Support/FormatVariadic.h"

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
  std::string complete = completeRequirements(
      llvm::formatv("{0}", kernels.getVceTripleAttr()).str());
  kernels.setVceTripleAttr(cast<spirv::VerCapExtAttr>(
      parseAttribute(complete, module.getContext())));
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
