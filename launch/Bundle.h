// Compiled kernels with their inputs and expected results, so that a device can
// be tested without the compiler, the reference or an emulator; and the results
// from a device.

#ifndef LANEFUZZ_LAUNCH_BUNDLE_H
#define LANEFUZZ_LAUNCH_BUNDLE_H

#include "launch/RecordFile.h"
#include "launch/Wire.h"

namespace lanefuzz {

/// A change to a struct of this file, or to one that it holds, is a new format.
inline constexpr RecordFileKind bundleKind = {"bundle", 1};
inline constexpr RecordFileKind resultsKind = {"results", 1};

/// A launch on one set of inputs.
struct TestLaunch {
  Launch launch;
  /// Whether a cross-lane operation runs while a branch has lanes turned off.
  bool diverges = false;
  /// For the bytes of all arguments in a row: 1 where the final value is
  /// defined, and 0 elsewhere.
  std::vector<uint8_t> defined;
  /// A digest of the expected defined bytes. The bytes themselves do not
  /// compress, and would double the size of a bundle.
  uint64_t digest = 0;

  uint64_t digestOf(const std::vector<Argument> &arguments) const;
  bool accepts(const LaunchResult &result) const;
};

struct PackedProgram {
  std::string name;
  /// The case, as MLIR with its configuration.
  std::string text;
  /// Whether it fails on the emulator, so that even a correct result from a
  /// device is recorded.
  bool failsOnEmulator = false;
  std::vector<TestLaunch> testLaunches;
};

/// A record of a bundle. The first for each target is its self-test.
struct PackedModule {
  std::string target;
  /// What the compiler emitted.
  std::string binary;
  /// The binary after linking, if a device needs that.
  std::string linked;
  std::vector<PackedProgram> programs;

  const std::string &image() const { return linked.empty() ? binary : linked; }
};

struct ProgramResults {
  PackedProgram program;
  /// For each launch, up to the first that went wrong.
  std::vector<LaunchResult> results;
};

/// A record of a results file: the results of one module on one device.
struct ModuleResults {
  std::string target, device;
  /// How many programs gave what was expected, those in `failed` aside.
  uint64_t matched = 0;
  /// A reason for each program that the device could not run.
  std::vector<std::string> unsupported;
  /// The programs that failed on the device or on the emulator.
  std::vector<ProgramResults> failed;
  /// Empty if no program failed.
  std::string binary;
};

inline auto fieldsOf(TestLaunch &value) {
  return std::tie(value.launch, value.diverges, value.defined, value.digest);
}
inline auto fieldsOf(PackedProgram &value) {
  return std::tie(value.name, value.text, value.failsOnEmulator,
                  value.testLaunches);
}
inline auto fieldsOf(PackedModule &value) {
  return std::tie(value.target, value.binary, value.linked, value.programs);
}
inline auto fieldsOf(ProgramResults &value) {
  return std::tie(value.program, value.results);
}
inline auto fieldsOf(ModuleResults &value) {
  return std::tie(value.target, value.device, value.matched, value.unsupported,
                  value.failed, value.binary);
}

/// Each record's target is one that `findTarget` knows.
[[nodiscard]] MaybeError
readBundle(const std::string &path,
           const std::function<MaybeError(PackedModule)> &onModule);
[[nodiscard]] MaybeError
readResults(const std::string &path,
            const std::function<MaybeError(ModuleResults)> &onResults);

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_BUNDLE_H
