// Lays out the arguments of a launch.

#include "exec/device/ArgumentBlock.h"

#include "exec/device/Driver.h"

#include <algorithm>

namespace lanefuzz::device {

/// The most that Vulkan lets a device ask of a storage buffer's offset.
static constexpr size_t alignment = 256;
static constexpr uint8_t gapPattern = 0x5a;

ArgumentBlock::ArgumentBlock(const std::vector<Argument> &arguments)
    : arguments(arguments), bytes(alignment, gapPattern) {
  for (const Argument &argument : arguments) {
    offsets.push_back(bytes.size());
    bytes.insert(bytes.end(), argument.bytes.begin(), argument.bytes.end());
    bytes.resize((bytes.size() / alignment + 2) * alignment, gapPattern);
  }
}

std::vector<void *> ArgumentBlock::parametersAt(uint64_t address) {
  addresses.resize(arguments.size());
  std::vector<void *> parameters;
  for (size_t index = 0; index < arguments.size(); ++index) {
    addresses[index] = address + offsets[index];
    if (arguments[index].kind == Argument::Kind::Buffer)
      parameters.push_back(&addresses[index]);
    else
      parameters.push_back(&bytes[offsets[index]]);
  }
  return parameters;
}

std::vector<Argument> ArgumentBlock::unpack() const {
  std::vector<Argument> results = arguments;
  std::vector<uint8_t> gaps = bytes;
  for (size_t index = 0; index < results.size(); ++index) {
    std::vector<uint8_t> &contents = results[index].bytes;
    std::copy_n(&bytes[offsets[index]], contents.size(), contents.begin());
    std::fill_n(&gaps[offsets[index]], contents.size(), gapPattern);
  }
  if (size_t(std::ranges::count(gaps, gapPattern)) != gaps.size())
    throw DriverError("a write outside the buffers",
                      LaunchResult::Status::Fault);
  return results;
}

} // namespace lanefuzz::device
