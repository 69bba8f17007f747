// Walks the words of a SPIR-V module.

#include "exec/device/SpirvBinary.h"

#include "exec/device/Driver.h"

#include <algorithm>

namespace lanefuzz::device {

static constexpr size_t headerWords = 5;

/// The execution mode MaximallyReconvergesKHR, which headers from before 2024
/// lack.
static constexpr uint32_t maximallyReconverges = 6023;

static uint32_t firstWord(spv::Op opcode, size_t words) {
  return uint32_t(words) << spv::WordCountShift | uint32_t(opcode);
}

SpirvBinary::SpirvBinary(std::string_view image) : contents(image.size() / 4) {
  bool sound = image.size() % 4 == 0 && contents.size() > headerWords;
  if (sound)
    std::memcpy(contents.data(), image.data(), image.size());
  for (size_t at = headerWords; sound && at < contents.size(); at = endOf(at))
    sound = endOf(at) > at && endOf(at) <= contents.size();
  if (!sound || contents[0] != spv::MagicNumber)
    throw DriverError("the binary is not a SPIR-V module");
}

size_t SpirvBinary::endOf(size_t instruction) const {
  return instruction + (contents[instruction] >> spv::WordCountShift);
}

std::vector<size_t> SpirvBinary::find(spv::Op opcode) const {
  std::vector<size_t> found;
  for (size_t at = headerWords; at < contents.size(); at = endOf(at))
    if (opcodeOf(at) == opcode && endOf(at) > at + 1)
      found.push_back(at);
  return found;
}

std::vector<spv::Capability> SpirvBinary::capabilities() const {
  std::vector<spv::Capability> declared;
  for (size_t at : find(spv::Op::OpCapability))
    declared.push_back(spv::Capability(contents[at + 1]));
  return declared;
}

std::optional<uint32_t>
SpirvBinary::findEntryPoint(std::string_view name) const {
  for (size_t at : find(spv::Op::OpEntryPoint)) {
    // The name follows the execution model and the function.
    size_t start = std::min(at + 3, endOf(at));
    std::string_view text(
        reinterpret_cast<const char *>(contents.data() + start),
        (endOf(at) - start) * 4);
    if (text.substr(0, text.find('\0')) == name)
      return wordOf(at, 2);
  }
  return std::nullopt;
}

std::vector<std::pair<spv::ExecutionMode, uint32_t>>
SpirvBinary::executionModes() const {
  std::vector<std::pair<spv::ExecutionMode, uint32_t>> modes;
  for (size_t at : find(spv::Op::OpExecutionMode))
    modes.emplace_back(spv::ExecutionMode(wordOf(at, 2)), wordOf(at, 3));
  return modes;
}

std::map<uint32_t, uint32_t>
SpirvBinary::decorated(spv::Decoration decoration) const {
  std::map<uint32_t, uint32_t> operands;
  for (size_t at : find(spv::Op::OpDecorate))
    if (spv::Decoration(wordOf(at, 2)) == decoration)
      operands[wordOf(at, 1)] = wordOf(at, 3);
  return operands;
}

std::set<uint32_t> SpirvBinary::pointersReadBy(uint32_t function) const {
  using enum spv::Op;
  std::map<uint32_t, size_t> unvisited;
  for (size_t at : find(OpFunction))
    unvisited[wordOf(at, 2)] = at;
  std::set<uint32_t> pointers;
  for (std::vector<uint32_t> work = {function}; !work.empty();) {
    auto next = unvisited.extract(work.back());
    work.pop_back();
    if (!next)
      continue;
    for (size_t at = next.mapped();
         at < contents.size() && opcodeOf(at) != OpFunctionEnd;
         at = endOf(at)) {
      spv::Op opcode = opcodeOf(at);
      if (opcode == OpFunctionCall)
        work.push_back(wordOf(at, 3));
      else if (opcode == OpCopyMemory)
        pointers.insert(wordOf(at, 2));
      else if (opcode == OpLoad || opcode == OpAccessChain ||
               opcode == OpInBoundsAccessChain || opcode == OpCopyObject)
        pointers.insert(wordOf(at, 3));
    }
  }
  return pointers;
}

std::map<unsigned, uint32_t>
SpirvBinary::sizeConstantsOf(uint32_t function) const {
  // Both instructions have the three sizes from their fourth word on, and the
  // built-in takes precedence.
  std::optional<size_t> sizes;
  for (size_t at : find(spv::Op::OpExecutionModeId))
    if (wordOf(at, 1) == function &&
        spv::ExecutionMode(wordOf(at, 2)) == spv::ExecutionMode::LocalSizeId)
      sizes = at;
  std::map<uint32_t, uint32_t> builtIns = decorated(spv::Decoration::BuiltIn);
  for (size_t at : find(spv::Op::OpSpecConstantComposite))
    if (spv::BuiltIn(builtIns[wordOf(at, 2)]) == spv::BuiltIn::WorkgroupSize)
      sizes = at;

  std::map<uint32_t, uint32_t> numbers = decorated(spv::Decoration::SpecId);
  std::map<unsigned, uint32_t> constants;
  for (unsigned axis = 0; sizes && axis < 3; ++axis)
    if (auto number = numbers.find(wordOf(*sizes, 3 + axis));
        number != numbers.end())
      constants[axis] = number->second;
  return constants;
}

KernelInterface SpirvBinary::interfaceOf(std::string_view name) const {
  uint32_t function = *findEntryPoint(name);
  std::set<uint32_t> used = pointersReadBy(function);
  auto bindings = decorated(spv::Decoration::Binding);
  auto blocks = decorated(spv::Decoration::Block);
  std::map<uint32_t, uint32_t> pointees;
  for (size_t at : find(spv::Op::OpTypePointer))
    pointees[wordOf(at, 1)] = wordOf(at, 3);

  KernelInterface interface{.sizeConstants = sizeConstantsOf(function)};
  for (size_t at : find(spv::Op::OpVariable)) {
    if (!used.contains(wordOf(at, 2)))
      continue;
    auto storage = spv::StorageClass(wordOf(at, 3));
    interface.hasPushConstants |= storage == spv::StorageClass::PushConstant;
    // With BufferBlock in the place of Block, it is a storage buffer.
    if (storage == spv::StorageClass::Uniform &&
        blocks.contains(pointees[wordOf(at, 1)]))
      interface.uniformBindings.insert(bindings[wordOf(at, 2)]);
  }
  return interface;
}

bool SpirvBinary::usesSubgroups() const {
  using enum spv::Capability;
  return std::ranges::any_of(capabilities(), [](spv::Capability capability) {
    return (capability >= GroupNonUniform &&
            capability <= GroupNonUniformQuad) ||
           capability == GroupNonUniformRotateKHR ||
           capability == SubgroupBallotKHR || capability == SubgroupVoteKHR;
  });
}

void SpirvBinary::requireMaximalReconvergence() {
  std::vector<size_t> entries = find(spv::Op::OpEntryPoint);
  std::vector<size_t> declarations = find(spv::Op::OpCapability);
  if (entries.empty() || declarations.empty())
    return;

  // Execution modes follow the entry points, and extensions the capabilities.
  std::vector<uint32_t> modes;
  for (size_t at : entries)
    if (at + 2 < endOf(at))
      modes.insert(modes.end(), {firstWord(spv::Op::OpExecutionMode, 3),
                                 contents[at + 2], maximallyReconverges});
  contents.insert(contents.begin() + ptrdiff_t(endOf(entries.back())),
                  modes.begin(), modes.end());

  constexpr std::string_view name = "SPV_KHR_maximal_reconvergence";
  std::vector<uint32_t> extension(1 + name.size() / 4 + 1);
  extension[0] = firstWord(spv::Op::OpExtension, extension.size());
  name.copy(reinterpret_cast<char *>(&extension[1]), name.size());
  contents.insert(contents.begin() +
                      ptrdiff_t(endOf(find(spv::Op::OpCapability).back())),
                  extension.begin(), extension.end());
}

} // namespace lanefuzz::device
