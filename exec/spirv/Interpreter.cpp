// Enters a kernel: binds its buffers and runs one subgroup after another.

#include "exec/spirv/Interpreter.h"

#include "exec/common/Scheduler.h"
#include "exec/spirv/KernelBuilder.h"
#include "exec/spirv/Subgroup.h"
#include "support/Error.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz::spvm {

namespace {

struct Loaded : LoadedKernel {
  struct Subgroups : Waves {
    Subgroups(Workgroup &run, Loaded &loaded)
        : subgroup(run, loaded.kernel, loaded.size) {}
    Turn run(unsigned wave, uint64_t) override {
      subgroup.execute(wave * subgroup.size);
      return {1, true};
    }
    Site siteOf(unsigned) const override { return 0; }
    Subgroup subgroup;
  };
  Loaded(const Kernel &kernel, unsigned size, LaunchState &state)
      : kernel(kernel), size(size) {
    for (size_t index = 0; index < state.launch.arguments.size(); ++index)
      state.mapArgument(index);
  }
  std::unique_ptr<Waves> start(Workgroup &run) override {
    return std::make_unique<Subgroups>(run, *this);
  }
  CodeLocation describe(Site) override { return {}; }
  const Kernel &kernel;
  unsigned size;
};

class Interpreter : public Executor {
public:
  Interpreter(Module parsed, unsigned subgroupSize)
      : module(std::move(parsed)), subgroupSize(subgroupSize) {
    for (const EntryPoint &entry : module.entryPoints)
      kernels[entry.name] = buildKernel(module, entry);
  }

  LaunchResult run(const Launch &launch) override {
    auto found = kernels.find(launch.kernel);
    if (found == kernels.end())
      return refuseLaunch(launch, "no such kernel");
    const Kernel &kernel = found->second;
    if (!kernel.unknown.empty())
      return refuseLaunch(launch, kernel.unknown);
    KernelSignature signature{
        launch.kernel,
        {launch.arguments.size(),
         {KernelSignature::Parameter::Kind::PointerOrScalar, 0}},
        Dim3(kernel.threads)};
    return runGrid(
        launch, signature, {{subgroupSize, false}}, [&](LaunchState &state) {
          return std::make_unique<Loaded>(kernel, subgroupSize, state);
        });
  }

private:
  Module module;
  unsigned subgroupSize;
  StringMap<Kernel> kernels;
};

} // namespace

Expected<std::unique_ptr<Executor>> createInterpreter(const Target &target,
                                                      StringRef binary) {
  if (target.backend() != spirvBackend || !isPowerOf2_32(target.waveSize) ||
      target.waveSize > maxSubgroupSize)
    return makeError("SPIR-V does not run on {0}", StringRef(target.name));
  Expected<Module> module = parseModule(binary);
  if (!module)
    return module.takeError();
  return std::make_unique<Interpreter>(std::move(*module), target.waveSize);
}

} // namespace lanefuzz::spvm
