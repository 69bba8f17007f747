// Lays out the arguments of a launch.

#include "exec/device/ArgumentBlock.h"

#include "exec/device/Driver.h"

#include <algorithm>

namespace lanefuzz::device {

/// The most that Vulkan lets a device ask of a storage buffer's offset.
static constexpr size_t alignment = 256;
static constexpr uint8_t gapPattern = 0x5a;

ArgumentBlock::ArgumentBlock(const std::vector<Argument> &arguments)
    : arguments(arguments) {
  size_t end = alignment;
  for (const Argument &argument : arguments) {
    offsets.push_back(end);
    end += (argument.bytes.size() / alignment + 2) * alignment;
  }
  bytes.assign(end, gapPattern);
  for (size_t index = 0; index < arguments.size(); ++index)
    std::ranges::copy(arguments[index].bytes, &bytes[offsets[index]]);
}

std::vector<void *> ArgumentBlock::parametersAt(uint64_t address) {
  addresses.resize(arguments.size());
  std::vector<void *> parameters;
  for (size_t index = 0; index < arguments.size(); ++index) {
    Argument::Kind kind = arguments[index].kind;
    addresses[index] =
        kind == Argument::Kind::Null ? 0 : address + offsets[index];
    if (kind == Argument::Kind::Scalar)
      parameters.push_back(&bytes[offsets[index]]);
    else
      parameters.push_back(&addresses[index]);
  }
  return parameters;
}

std::vector<Argument> ArgumentBlock::unpack() const {
  std::vector<Argument> results;
  auto gapStart = bytes.begin();
  auto checkGapUpTo = [&](auto end) {
    if (std::count(gapStart, end, gapPattern) != end - gapStart)
      throw DriverError("a write outside the buffers",
                        LaunchResult::Status::Fault);
  };
  for (size_t index = 0; index < arguments.size(); ++index) {
    auto start = bytes.begin() + ptrdiff_t(offsets[index]);
    checkGapUpTo(start);
    gapStart = start + ptrdiff_t(arguments[index].bytes.size());
    results.push_back({arguments[index].kind, {start, gapStart}});
  }
  checkGapUpTo(bytes.end());
  return results;
}

} // namespace lanefuzz::device
