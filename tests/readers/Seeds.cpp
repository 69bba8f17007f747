// Unpacks bundles into first inputs for Fuzzer.cpp, in a folder for each
// reader.

#include "launch/Bundle.h"
#include "launch/Target.h"

#include <filesystem>
#include <iostream>

using namespace lanefuzz;
namespace fs = std::filesystem;

static void save(const fs::path &folder, const std::string &input) {
  fs::create_directories(folder);
  std::ofstream(folder / std::to_string(std::hash<std::string>()(input)),
                std::ios::binary)
      << input;
}

static void unpack(const fs::path &out, PackedModule module) {
  if (module.programs.empty() || module.programs.front().testLaunches.empty())
    return;
  module.programs.resize(1);
  PackedProgram &program = module.programs.front();
  program.testLaunches.resize(1);
  const Launch &launch = program.testLaunches.front().launch;

  const Backend &backend = findTarget(module.target)->backend();
  const char *reader = backend == amdgpuBackend  ? "amdgpu"
                       : backend == nvptxBackend ? "ptx"
                                                 : "spirv";
  save(out / reader,
       module.target + "\n" + wire::encode(launch) + module.binary);

  // The reader looks into none of these, and they would draw most mutations.
  module.binary = module.linked = program.text = "";
  // The second encoding puts a record's length in front.
  save(out / "bundle", "bundle\n" + wire::encode(wire::encode(module)));
  ModuleResults results = {
      .target = module.target,
      .failed = {{program, {{.arguments = launch.arguments}}}}};
  save(out / "bundle", "bundle\n" + wire::encode(wire::encode(results)));
}

int main(int argc, char **argv) try {
  if (argc < 3) {
    std::cerr << "usage: readers_seeds FOLDER BUNDLE...\n";
    return 2;
  }
  for (int index = 2; index < argc; ++index)
    if (MaybeError problem = readBundle(argv[index], [&](PackedModule module) {
          unpack(argv[1], std::move(module));
          return MaybeError();
        }))
      throw std::runtime_error(*problem);
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << "\n";
  return 2;
}
