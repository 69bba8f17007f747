// Enters a kernel: binds its buffers and runs one subgroup after another.

#include "exec/spirv/Interpreter.h"

#include "exec/spirv/KernelBuilder.h"
#include "exec/spirv/Subgroup.h"
#include "support/Error.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz::spvm {

namespace {

class Interpreter : public Executor {
public:
  Interpreter(Module parsed, unsigned subgroupSize)
      : module(std::move(parsed)), subgroupSize(subgroupSize) {
    for (const EntryPoint &entry : module.entryPoints)
      kernels[entry.name] = buildKernel(module, entry);
  }

  LaunchResult run(const Launch &launch) override {
    LaunchState run(launch);
    auto found = kernels.find(launch.kernel);
    if (found == kernels.end()) {
      run.unsupported("no such kernel");
      return run.finish();
    }
    const Kernel &kernel = found->second;
    if (!kernel.unknown.empty())
      run.unsupported(kernel.unknown);
    if (kernel.threads != launch.threads)
      run.unsupported("a workgroup size that the kernel does not allow");

    for (auto [index, argument] : enumerate(launch.arguments))
      run.memory.map(run.argument(index),
                     /*writable=*/argument.kind == Argument::Kind::Buffer);
    Subgroup subgroup(run, kernel, subgroupSize);
    for (unsigned first = 0; first < launch.threads && !run.stopped();
         first += subgroupSize)
      subgroup.execute(first);
    return run.finish();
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
