// Walks the words of a SPIR-V module.

#include "exec/device/SpirvBinary.h"

#include "exec/device/Driver.h"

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
    if (spv::Op(contents[at] & spv::OpCodeMask) == opcode && endOf(at) > at + 1)
      found.push_back(at);
  return found;
}

std::vector<spv::Capability> SpirvBinary::capabilities() const {
  std::vector<spv::Capability> declared;
  for (size_t at : find(spv::Op::OpCapability))
    declared.push_back(spv::Capability(contents[at + 1]));
  return declared;
}

bool SpirvBinary::hasEntryPoint(std::string_view name) const {
  for (size_t at : find(spv::Op::OpEntryPoint)) {
    // The name follows the execution model and the function.
    size_t start = std::min(at + 3, endOf(at));
    std::string_view text(
        reinterpret_cast<const char *>(contents.data() + start),
        (endOf(at) - start) * 4);
    if (text.substr(0, text.find('\0')) == name)
      return true;
  }
  return false;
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
