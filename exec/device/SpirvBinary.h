// The little that launching needs to read or change in a SPIR-V module.

#ifndef LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H
#define LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace lanefuzz::device {

/// What a kernel needs besides storage buffers.
struct KernelInterface {
  /// The bindings that are uniform buffers.
  std::set<uint32_t> uniformBindings;
  bool hasPushConstants = false;
  /// For each axis of the workgroup size that is a specialization constant, the
  /// constant's number.
  std::map<unsigned, uint32_t> sizeConstants;
};

class SpirvBinary {
public:
  /// Throws a `DriverError` unless `image` is a header and whole instructions.
  explicit SpirvBinary(std::string_view image);

  std::vector<spv::Capability> capabilities() const;
  bool hasEntryPoint(std::string_view name) const {
    return findEntryPoint(name).has_value();
  }
  bool contains(spv::Op opcode) const { return !find(opcode).empty(); }
  bool usesSubgroups() const;
  /// The execution modes of all entry points, each with its first operand.
  std::vector<std::pair<spv::ExecutionMode, uint32_t>> executionModes() const;
  /// The entry point must exist.
  KernelInterface interfaceOf(std::string_view name) const;

  /// Gives each entry point the mode of SPV_KHR_maximal_reconvergence, which
  /// MLIR cannot emit.
  void requireMaximalReconvergence();

  const std::vector<uint32_t> &words() const { return contents; }

private:
  /// Where each instruction with this opcode starts. Each has an operand.
  std::vector<size_t> find(spv::Op opcode) const;
  size_t endOf(size_t instruction) const;
  spv::Op opcodeOf(size_t instruction) const {
    return spv::Op(contents[instruction] & spv::OpCodeMask);
  }
  /// 0, which is no id, if the instruction is too short.
  uint32_t wordOf(size_t instruction, size_t index) const {
    return instruction + index < endOf(instruction)
               ? contents[instruction + index]
               : 0;
  }
  /// Returns the id of its function.
  std::optional<uint32_t> findEntryPoint(std::string_view name) const;
  /// Each id that has the decoration, with its operand.
  std::map<uint32_t, uint32_t> decorated(spv::Decoration decoration) const;
  /// The pointers that a function and its callees read through.
  std::set<uint32_t> pointersReadBy(uint32_t function) const;
  std::map<unsigned, uint32_t> sizeConstantsOf(uint32_t function) const;

  std::vector<uint32_t> contents;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_SPIRVBINARY_H
