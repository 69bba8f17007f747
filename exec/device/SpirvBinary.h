// The little that launching needs to read or change in a SPIR-V module.

#ifndef LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H
#define LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <string_view>
#include <vector>

namespace lanefuzz::device {

class SpirvBinary {
public:
  /// Throws a `DriverError` unless `image` is a header and whole instructions.
  explicit SpirvBinary(std::string_view image);

  std::vector<spv::Capability> capabilities() const;
  bool hasEntryPoint(std::string_view name) const;

  /// Gives each entry point the mode of SPV_KHR_maximal_reconvergence, which
  /// MLIR cannot emit.
  void requireMaximalReconvergence();

  const std::vector<uint32_t> &words() const { return contents; }

private:
  /// Where each instruction with this opcode starts. Each has an operand.
  std::vector<size_t> find(spv::Op opcode) const;
  size_t endOf(size_t instruction) const;

  std::vector<uint32_t> contents;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H
