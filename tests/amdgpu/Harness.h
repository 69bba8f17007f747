// Assembles with LLVM's MC layer, and runs loose instructions on a single wave.

#ifndef LANEFUZZ_TESTS_AMDGPU_HARNESS_H
#define LANEFUZZ_TESTS_AMDGPU_HARNESS_H

#include "exec/amdgpu/Decoder.h"
#include "exec/amdgpu/HazardChecker.h"

namespace lanefuzz::gcn {

/// Any chip, with "-w64" after it for wave64 where that is not the default.
Target targetNamed(llvm::StringRef name);

/// An unlinked ELF file. If the text does not assemble, the test fails.
std::string assembleObject(const Target &target, llvm::StringRef text);

/// The .text section of that file.
std::vector<uint8_t> assemble(const Target &target, llvm::StringRef text);

/// A wave with all lanes active.
struct Harness {
  explicit Harness(const Target &target, const UnverifiedRules &other = {});

  /// Runs code at address 0, until the wave leaves it or ends.
  void run(llvm::ArrayRef<uint8_t> code, bool checksWaits);

  /// Why the wave ended or what hazard it has, if either is so.
  std::optional<LaunchResult> finish();

  Decoder decoder;
  /// One wave, with 1 KiB of LDS.
  Launch launch;
  common::LaunchState state;
  Workgroup workgroup;
  HardwareAssumptions assumptions;
  Wave wave;
  HazardChecker waits;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_TESTS_AMDGPU_HARNESS_H
