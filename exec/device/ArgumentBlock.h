// The arguments of a launch as one block of memory, so that one copy takes them
// to the device and one brings them back. The gaps between them hold a pattern,
// which shows a write that strays from its buffer.

#ifndef LANEFUZZ_EXEC_DEVICE_ARGUMENTBLOCK_H
#define LANEFUZZ_EXEC_DEVICE_ARGUMENTBLOCK_H

#include "launch/Launch.h"

namespace lanefuzz::device {

class ArgumentBlock {
public:
  explicit ArgumentBlock(const std::vector<Argument> &arguments);

  uint8_t *data() { return bytes.data(); }
  size_t size() const { return bytes.size(); }
  size_t offsetOf(size_t argument) const { return offsets[argument]; }

  /// The parameters of a kernel as CUDA and HIP take them, for a copy of the
  /// block at `address`: a pointer to each scalar, or to each buffer's address.
  /// They live as long as this object.
  std::vector<void *> parametersAt(uint64_t address);

  /// The arguments as the block now holds them. Throws if a gap has changed.
  std::vector<Argument> unpack() const;

private:
  const std::vector<Argument> &arguments;
  std::vector<uint8_t> bytes;
  std::vector<size_t> offsets;
  std::vector<uint64_t> addresses;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_ARGUMENTBLOCK_H
