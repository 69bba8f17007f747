// Serializes, validates, assembles and disassembles SPIR-V.

#include "lowering/SpirvTools.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Target/SPIRV/SPIRVBinaryUtils.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/ADT/SetVector.h"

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

/// From SPIR-V 1.4 on an entry point must list its buffers, and before it must
/// not. MLIR 19 does not list them.
static bool omitsBuffers(Operation *module) {
  bool hasEntryPoint = false, listsBuffer = false;
  for (Operation &op : module->getRegion(0).getOps()) {
    if (op.getName().getStringRef() != "spirv.EntryPoint")
      continue;
    hasEntryPoint = true;
    if (Attribute properties = op.getPropertiesAsAttribute())
      properties.walk([&](FlatSymbolRefAttr variable) {
        listsBuffer |= variable.getValue().contains("_arg_");
      });
  }
  return hasEntryPoint && !listsBuffer;
}

spirv::VerCapExtAttr completeRequirements(spirv::VerCapExtAttr given,
                                          Operation *module) {
  SetVector<spirv::Capability> capabilities(llvm::from_range,
                                            given.getCapabilities());
  SetVector<spirv::Extension> extensions(llvm::from_range,
                                         given.getExtensions());
  if (capabilities.contains(spirv::Capability::GroupNonUniformRotateKHR))
    extensions.insert(spirv::Extension::SPV_KHR_subgroup_rotate);
  // The built-in behind `gpu.lane_id` needs this capability.
  capabilities.insert(spirv::Capability::GroupNonUniform);
  return spirv::VerCapExtAttr::get(
      omitsBuffers(module) ? spirv::Version::V_1_3 : spirv::Version::V_1_5,
      capabilities.getArrayRef(), extensions.getArrayRef(), given.getContext());
}

static std::string toBytes(ArrayRef<uint32_t> words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * 4};
}

static Words toWords(StringRef binary) {
  Words words(binary.size() / 4);
  std::memcpy(words.data(), binary.data(), words.size() * 4);
  return words;
}

std::string serializeSpirv(ModuleOp module, bool statesRequirements) {
  spirv::ModuleOp kernels = spirvModuleIn(module);
  if (spirv::VerCapExtAttr given = kernels.getVceTripleAttr();
      given && statesRequirements)
    kernels.setVceTripleAttr(completeRequirements(given, kernels));
  SmallVector<uint32_t> words;
  if (failed(spirv::serialize(kernels, words)))
    std::_Exit(EXIT_FAILURE);
  return toBytes(words);
}

/// The kernel that holds the instruction with this number, counted from 1.
static StringRef kernelAt(ArrayRef<uint32_t> words, size_t number) {
  DenseMap<uint64_t, StringRef> names;
  StringRef kernel;
  words =
      words.drop_front(std::min<size_t>(words.size(), spirv::kHeaderWordCount));
  for (; number && !words.empty(); --number) {
    auto opcode = spirv::Opcode(words[0] & 0xffff);
    size_t length = words[0] >> 16;
    if (!length || length > words.size())
      return "";
    if (opcode == spirv::Opcode::OpEntryPoint && length > 3)
      names[words[2]] =
          StringRef(reinterpret_cast<const char *>(&words[3]), (length - 3) * 4)
              .split('\0')
              .first;
    if (opcode == spirv::Opcode::OpFunction && length > 2)
      kernel = names.lookup(words[2]);
    words = words.drop_front(length);
  }
  return kernel;
}

/// With `words`, a complaint about them says which kernel it is in.
static void runTool(function_ref<bool(const spvtools::SpirvTools &)> tool,
                    ArrayRef<uint32_t> words = {}) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
  tools.SetMessageConsumer([&](spv_message_level_t level, const char *,
                               const spv_position_t &position,
                               const char *message) {
    if (level > SPV_MSG_ERROR)
      return;
    llvm::errs() << "invalid output: " << message << "\n";
    if (StringRef kernel = kernelAt(words, position.index); !kernel.empty())
      llvm::errs() << "in function " << kernel << "\n";
  });
  if (!tool(tools))
    std::_Exit(EXIT_FAILURE);
}

void validateSpirv(StringRef binary) {
  Words words = toWords(binary);
  runTool([&](const auto &tools) { return tools.Validate(words); }, words);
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
