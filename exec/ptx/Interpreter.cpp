// Enters a kernel: lays out its parameters and its memory, and starts the warps
// of each workgroup.

#include "exec/ptx/Interpreter.h"

#include "exec/ptx/Barriers.h"
#include "exec/ptx/Parser.h"
#include "launch/ComputeCapability.h"
#include "support/Error.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

struct SharedLayout {
  /// For each shared variable of the module.
  std::vector<uint64_t> addresses;
  /// Where dynamic shared memory starts.
  uint64_t staticBytes = 0;
};

class WorkgroupWarps final : public Waves {
public:
  WorkgroupWarps(Workgroup &workgroup, const Program &program)
      : block(program), barriers(workgroup) {
    warps.reserve(divideCeil(workgroup.threads, warpSize));
    for (unsigned first = 0; first < workgroup.threads; first += warpSize)
      warps.emplace_back(workgroup, block, barriers, first);
  }

  Turn run(unsigned warp, uint64_t limit) override {
    return warps[warp].run(limit);
  }
  Site siteOf(unsigned warp) const override { return warps[warp].site(); }

private:
  Block block;
  Barriers barriers;
  std::vector<Warp> warps;
};

class LoadedProgram final : public LoadedKernel {
public:
  LoadedProgram(const Module &module, const Function &kernel,
                const SharedLayout &shared, LaunchState &state);

  std::unique_ptr<Waves> start(Workgroup &workgroup) override {
    return std::make_unique<WorkgroupWarps>(workgroup, program);
  }
  CodeLocation describe(Site site) override;

private:
  Program program;
  std::vector<std::vector<uint8_t>> variables;
};

class Interpreter final : public Executor {
public:
  Interpreter(const Target &target, Module parsed)
      : maxSharedBytes(target.chip.sharedKiB * uint64_t(1024)),
        module(std::move(parsed)) {
    for (const Function &function : module.functions)
      if (function.signature)
        kernelsByName[function.name] = &function;
  }

  LaunchResult run(const Launch &launch) override;
  std::vector<KernelSignature> kernels() const override;

private:
  uint64_t maxSharedBytes;
  Module module;
  StringMap<const Function *> kernelsByName;
};

} // namespace

/// Those that the kernel names, or a function that it may call.
static std::set<unsigned> sharedVariablesOf(const Module &module,
                                            const Function &kernel) {
  std::set<unsigned> variables;
  SetVector<const Function *> reached;
  reached.insert(&kernel);
  bool reachesAll = false;
  for (size_t next = 0; next < reached.size(); ++next) {
    const Function &function = *reached[next];
    for (unsigned variable : make_first_range(function.sharedVariables))
      variables.insert(variable);
    for (unsigned callee : function.callees)
      reached.insert(&module.functions[callee]);
    if (function.callsIndirectly && !std::exchange(reachesAll, true))
      for (const Function &callee : module.functions)
        if (!callee.signature)
          reached.insert(&callee);
  }
  return variables;
}

static SharedLayout layOutShared(const Module &module, const Function &kernel) {
  SharedLayout layout{std::vector<uint64_t>(module.sharedVariables.size())};
  if (layout.addresses.empty())
    return layout;
  SmallVector<unsigned> dynamic;
  uint64_t dynamicAlignment = 1;
  for (unsigned index : sharedVariablesOf(module, kernel)) {
    const SharedVariable &variable = module.sharedVariables[index];
    if (variable.isDynamic) {
      dynamic.push_back(index);
      // CUDA gives 16 whatever the array's type is, and kernels rely on it.
      dynamicAlignment =
          std::max({dynamicAlignment, variable.alignment, uint64_t(16)});
      continue;
    }
    layout.addresses[index] = alignTo(layout.staticBytes, variable.alignment);
    layout.staticBytes = layout.addresses[index] + variable.size;
  }
  layout.staticBytes = alignTo(layout.staticBytes, dynamicAlignment);
  for (unsigned index : dynamic)
    layout.addresses[index] = layout.staticBytes;
  return layout;
}

LoadedProgram::LoadedProgram(const Module &module, const Function &kernel,
                             const SharedLayout &shared, LaunchState &state)
    : program{module, kernel, shared.addresses,
              std::vector<uint8_t>(alignTo(kernel.parameterBytes, 16))} {
  for (const Variable &variable : module.variables) {
    std::vector<uint8_t> &bytes = variables.emplace_back(variable.initializer);
    bytes.resize(variable.size);
    state.memory.map("variable " + variable.name.str(), bytes,
                     variable.writable);
  }
  state.garbage.fill<uint8_t>(program.parameters);
  for (auto [index, parameter] : enumerate(kernel.parameters)) {
    uint8_t *place =
        &program.parameters[parameter.place.constant - kernelParameterBase];
    if (state.launch.arguments[index].kind == Argument::Kind::Scalar) {
      copy(state.argument(index), place);
      continue;
    }
    uint64_t address = state.mapArgument(index);
    std::memcpy(place, &address, sizeof address);
  }
}

CodeLocation LoadedProgram::describe(Site site) {
  const Module &module = program.module;
  const Instruction &op = module.code[site];
  SmallVector<StringRef> words;
  SplitString(op.text, words);
  StringRef before(module.text->data(), op.text.data() - module.text->data());
  CodeLocation location{join(words, " "),
                        "line " + std::to_string(before.count('\n') + 1)};
  auto file = module.files.find(op.source.file);
  if (op.source.line != 0 && file != module.files.end())
    location.source =
        (sys::path::filename(file->second) + ":" + Twine(op.source.line)).str();
  return location;
}

LaunchResult Interpreter::run(const Launch &launch) {
  const Function *kernel = kernelsByName.lookup(launch.kernel);
  if (!kernel)
    return refuseLaunch(launch, "no such kernel");
  if (kernel->needsCluster)
    return refuseLaunch(launch, "a cluster of several workgroups");
  SharedLayout shared = layOutShared(module, *kernel);
  return runGrid(
      launch, *kernel->signature,
      {{warpSize, /*runsInStep=*/false}, shared.staticBytes, maxSharedBytes},
      [&](LaunchState &state) {
        return std::make_unique<LoadedProgram>(module, *kernel, shared, state);
      });
}

std::vector<KernelSignature> Interpreter::kernels() const {
  std::vector<KernelSignature> signatures;
  for (const Function &function : module.functions)
    if (function.signature)
      signatures.push_back(*function.signature);
  return signatures;
}

Expected<std::unique_ptr<Executor>> createInterpreter(const Target &target,
                                                      StringRef text) {
  Expected<Module> module = parseModule(text);
  if (!module)
    return module.takeError();
  if (!ptxRunsOn(module->architecture, target.chip.name))
    return makeError("PTX for {0} does not run on {1}", module->architecture,
                     StringRef(target.name));
  return std::make_unique<Interpreter>(target, std::move(*module));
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
