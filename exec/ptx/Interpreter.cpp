// Enters a kernel: lays out its parameters and runs one warp after another.

#include "exec/ptx/Interpreter.h"

#include "exec/common/Scheduler.h"
#include "exec/ptx/Parser.h"
#include "exec/ptx/Warp.h"
#include "launch/ComputeCapability.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz::ptx {

static KernelSignature signatureOf(StringRef name, const Kernel &kernel) {
  using Kind = KernelSignature::Parameter::Kind;
  KernelSignature signature{name.str(), {}, {}, unsigned(kernel.maxThreads)};
  for (const Parameter &parameter : kernel.parameters)
    signature.parameters.push_back(
        {parameter.size == 8 ? Kind::PointerOrScalar : Kind::Scalar,
         unsigned(parameter.size)});
  if (kernel.minThreads > 1)
    signature.requiredThreads = Dim3(kernel.minThreads);
  return signature;
}

namespace {

struct Loaded : LoadedKernel {
  struct Warps : Waves {
    Warps(Workgroup &run, Loaded &loaded) : run_(run), loaded(loaded) {}
    Turn run(unsigned wave, uint64_t) override {
      Warp(run_, loaded.kernel, loaded.parameters, wave * warpSize).execute();
      return {1, true};
    }
    Site siteOf(unsigned) const override { return 0; }
    Workgroup &run_;
    Loaded &loaded;
  };

  Loaded(const Module &module, const Kernel &kernel, LaunchState &state)
      : kernel(kernel), variables(module.variables),
        parameters(alignTo(kernel.parameterBytes, 16)) {
    for (Variable &variable : variables)
      state.memory.map("a variable", variable.bytes, variable.writable);
    state.garbage.fill<uint8_t>(parameters);
    for (auto [index, parameter] : enumerate(kernel.parameters)) {
      ArrayRef<uint8_t> bytes = state.argument(index);
      uint64_t address;
      if (state.launch.arguments[index].kind != Argument::Kind::Scalar) {
        address = state.mapArgument(index);
        bytes = {reinterpret_cast<uint8_t *>(&address), sizeof address};
      }
      copy(bytes, parameters.begin() + parameter.offset);
    }
  }
  std::unique_ptr<Waves> start(Workgroup &run) override {
    return std::make_unique<Warps>(run, *this);
  }
  CodeLocation describe(Site) override { return {}; }

  const Kernel &kernel;
  std::vector<Variable> variables;
  std::vector<uint8_t> parameters;
};

class Interpreter : public Executor {
public:
  explicit Interpreter(Module module) : module(std::move(module)) {}

  LaunchResult run(const Launch &launch) override {
    auto found = module.kernels.find(launch.kernel);
    if (found == module.kernels.end())
      return refuseLaunch(launch, "no such kernel");
    return runGrid(launch, signatureOf(launch.kernel, found->second),
                   {{warpSize, false}}, [&](LaunchState &state) {
                     return std::make_unique<Loaded>(module, found->second,
                                                     state);
                   });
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

Expected<const Target *> targetOfPtx(StringRef text) {
  Expected<std::string> architecture = parseArchitecture(text);
  if (!architecture)
    return architecture.takeError();
  for (const Target &target : allTargets())
    if (ptxRunsOn(*architecture, target.chip.name))
      return &target;
  return makeError("PTX for {0} runs on none of lanefuzz's targets; compile "
                   "it for another, such as sm_90",
                   *architecture);
}

} // namespace lanefuzz::ptx
