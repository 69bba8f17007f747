// A libFuzzer target for lanefuzz's own readers. Whatever they are given, they
// must answer without a crash.
//
// An input's first line names a reader. After the name of a target come a
// launch and a binary, which that target's emulator runs. After "bundle" come
// the records of a bundle or of a results file.

#include "exec/amdgpu/Emulator.h"
#include "exec/device/Driver.h"
#include "exec/device/SpirvBinary.h"
#include "exec/ptx/Interpreter.h"
#include "exec/spirv/Interpreter.h"
#include "launch/Bundle.h"
#include "tests/support/TempFolder.h"

#include <zstd.h>

using namespace lanefuzz;

/// What the runner does to a module before Vulkan gets it.
static void prepareForVulkan(std::string_view binary, std::string_view kernel) {
  try {
    device::SpirvBinary module(binary);
    module.capabilities();
    module.executionModes();
    if (module.hasEntryPoint(kernel))
      module.interfaceOf(kernel);
    module.requireMaximalReconvergence();
  } catch (const device::DriverError &) {
    return;
  }
}

static void emulate(const Target &target, std::string_view input) {
  Launch launch;
  if (!wire::take(input, launch) || launch.threads.x > 256)
    return;
  launch.instructionBudget = 2000;
  launch.traces = true;

  auto create = gcn::createEmulator;
  if (target.backend() == nvptxBackend)
    create = ptx::createInterpreter;
  if (target.backend() == spirvBackend) {
    create = spvm::createInterpreter;
    prepareForVulkan(input, launch.kernel);
  }
  if (auto emulator = llvm::expectedToOptional(create(target, input)))
    (*emulator)->run(launch);
}

static void judgeTestLaunches(const PackedProgram &program) {
  for (const TestLaunch &testLaunch : program.testLaunches)
    testLaunch.accepts({.arguments = testLaunch.launch.arguments});
}

/// Mutations of compressed bytes would all end at the checksum, so the input is
/// compressed here.
static void readArchives(std::string_view input) {
  static const test::TempFolder folder;
  std::string path = folder.path() + "/archive";
  std::string packed(ZSTD_compressBound(input.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(),
                              input.size(), /*compressionLevel=*/1));
  auto writeAs = [&](RecordFileKind kind) {
    std::ofstream(path, std::ios::binary)
        << "lanefuzz " << kind.name << " " << kind.format << "\n"
        << packed;
  };

  writeAs(bundleKind);
  std::ignore = readBundle(path, [](const PackedModule &module) {
    std::ranges::for_each(module.programs, judgeTestLaunches);
    return MaybeError();
  });
  writeAs(resultsKind);
  std::ignore = readResults(path, [](const ModuleResults &results) {
    for (const ProgramResults &failed : results.failed)
      judgeTestLaunches(failed.program);
    return MaybeError();
  });
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto [reader, input] = llvm::StringRef(data, size).split('\n');
  if (const Target *target = findTarget(reader))
    emulate(*target, input);
  else if (reader == "bundle")
    readArchives(input);
  else
    return -1;
  return 0;
}
