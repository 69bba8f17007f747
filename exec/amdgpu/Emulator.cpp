// The emulator's main loop: fetches and executes, for one wave after another.

#include "exec/amdgpu/Emulator.h"

#include "exec/amdgpu/CodeObject.h"
#include "exec/amdgpu/Coverage.h"
#include "exec/amdgpu/Dispatch.h"
#include "exec/amdgpu/HazardChecker.h"
#include "exec/amdgpu/InstructionCache.h"
#include "exec/amdgpu/VgprMsb.h"

#include <deque>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Status = LaunchResult::Status;

class Emulator final : public Executor {
public:
  Emulator(const Target &target, CodeObject object)
      : target(target), object(std::move(object)),
        cache(InstructionCache::of(target)),
        decodedAt(divideCeil(this->object.code.size(), 4)) {}

  LaunchResult run(const Launch &launch) override;

private:
  const Instruction *fetch(const Kernel &kernel, uint64_t address);
  void runWave(const Kernel &kernel, Wave &wave, uint64_t budget,
               common::FeatureTracer *tracer);

  Target target;
  CodeObject object;
  std::shared_ptr<InstructionCache> cache;
  std::deque<Instruction> relocated;
  /// For each dword of code, the instruction that starts there, once fetched.
  std::vector<const Instruction *> decodedAt;
};

} // namespace

/// Null if the address is outside the kernel. Running on into the next kernel
/// would make the result depend on what else was compiled with this one.
const Instruction *Emulator::fetch(const Kernel &kernel, uint64_t address) {
  uint64_t offset = address - codeAddress;
  if (offset % 4 != 0 || offset - kernel.entry >= kernel.size)
    return nullptr;
  const Instruction *&known = decodedAt[offset / 4];
  if (known)
    return known;

  known = &cache->decode(ArrayRef(object.code).drop_front(offset));
  if (object.isRelocated(offset, known->size)) {
    Instruction &copy = relocated.emplace_back(*known);
    copy.unsupported = copy.mnemonic + ": relocated operand";
    known = &copy;
  }
  return known;
}

void Emulator::runWave(const Kernel &kernel, Wave &wave, uint64_t budget,
                       common::FeatureTracer *tracer) {
  HazardChecker waits;
  Instruction renumbered;
  while (!wave.termination) {
    if (budget-- == 0)
      return wave.end(Status::Hang, "the instruction budget ran out");
    const Instruction *instruction = fetch(kernel, wave.pc);
    if (!instruction)
      return wave.end(Status::Fault, "execution left the kernel");
    if (wave.vgprMsb != 0) {
      renumbered = withVgprMsb(*instruction, wave.vgprMsb);
      instruction = &renumbered;
    }
    if (tracer && instruction->canExecute())
      trace(*tracer, wave, *instruction);
    waits.checkAndExecute(wave, *instruction);
  }
}

LaunchResult Emulator::run(const Launch &launch) {
  LaunchResult result;
  result.arguments = launch.arguments;
  auto kernel = object.kernels.find(launch.kernel);
  Error error = kernel == object.kernels.end()
                    ? createStringError("no kernel named " + launch.kernel)
                    : checkLaunch(kernel->second, launch);
  if (error) {
    result.status = Status::Unsupported;
    result.reason = toString(std::move(error));
    return result;
  }

  Dispatch dispatch(kernel->second, launch, result.arguments);
  HardwareAssumptions assumptions(launch.alternativeRules);
  common::FeatureTracer tracer;
  for (unsigned index = 0; index * target.waveSize < launch.threads &&
                           result.status == Status::Finished;
       ++index) {
    Wave wave(target, dispatch.memory, assumptions,
              Garbage(launch.garbageSeed).fork(index));
    dispatch.enter(wave, index);
    runWave(kernel->second, wave, launch.instructionBudget,
            launch.traces ? &tracer : nullptr);
    result.status = wave.termination->status;
    result.reason = wave.termination->reason;
  }
  result.rulesUsed = assumptions.namesUsed();
  result.features = tracer.features();
  return result;
}

Expected<std::unique_ptr<Executor>> createEmulator(const Target &target,
                                                   StringRef codeObject) {
  Expected<CodeObject> object = readCodeObject(target, codeObject);
  if (!object)
    return object.takeError();
  return std::make_unique<Emulator>(target, std::move(*object));
}

} // namespace lanefuzz::gcn
