// Enters a kernel: lays out its parameters and runs one warp after another.

#include "exec/ptx/Interpreter.h"

#include "exec/ptx/Parser.h"
#include "exec/ptx/Warp.h"
#include "launch/ComputeCapability.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// Maps the buffers, and returns the contents of the .param state space.
static std::vector<uint8_t> passArguments(const Kernel &kernel,
                                          LaunchState &run) {
  if (run.launch.arguments.size() != kernel.parameters.size()) {
    run.unsupported("the arguments do not fit the kernel's parameters");
    return {};
  }
  std::vector<uint8_t> space(alignTo(kernel.parameterBytes, 16));
  run.garbage.fill<uint8_t>(space);
  for (auto [index, parameter] : enumerate(kernel.parameters)) {
    ArrayRef<uint8_t> bytes = run.argument(index);
    uint64_t address;
    if (run.launch.arguments[index].kind == Argument::Kind::Buffer) {
      address = run.memory.map(run.argument(index), /*writable=*/true);
      bytes = {reinterpret_cast<uint8_t *>(&address), sizeof address};
    }
    // A vector of three elements is padded to four.
    if (bytes.size() > parameter.size || 2 * bytes.size() <= parameter.size)
      run.unsupported("the arguments do not fit the kernel's parameters");
    else
      copy(bytes, space.begin() + parameter.offset);
  }
  return space;
}

namespace {

class Interpreter : public Executor {
public:
  explicit Interpreter(Module module) : module(std::move(module)) {}

  LaunchResult run(const Launch &launch) override {
    LaunchState run(launch);
    auto found = module.kernels.find(launch.kernel);
    if (found == module.kernels.end()) {
      run.unsupported("no such kernel");
      return run.finish();
    }
    const Kernel &kernel = found->second;
    if (launch.threads < kernel.minThreads ||
        launch.threads > kernel.maxThreads)
      run.unsupported("a workgroup size that the kernel does not allow");

    std::vector<Variable> variables = module.variables;
    for (Variable &variable : variables)
      run.memory.map(variable.bytes, variable.writable);
    std::vector<uint8_t> parameters = passArguments(kernel, run);
    for (unsigned first = 0; first < launch.threads && !run.stopped();
         first += warpSize)
      Warp(run, kernel, parameters, first).execute();
    return run.finish();
  }

private:
  Module module;
};

} // namespace

Expected<std::unique_ptr<Executor>> createInterpreter(const Target &target,
                                                      StringRef text) {
  Expected<Module> module = parseModule(text);
  if (!module)
    return module.takeError();
  if (!ptxRunsOn(module->architecture, target.chip.name))
    return makeError("PTX for {0} does not run on {1}", module->architecture,
                     StringRef(target.name));
  return std::make_unique<Interpreter>(std::move(*module));
}

} // namespace lanefuzz::ptx
