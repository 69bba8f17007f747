// The emulator's main loop: fetches and executes the instructions of a wave.

#include "exec/amdgpu/Emulator.h"

#include "exec/amdgpu/Coverage.h"
#include "exec/amdgpu/Dispatch.h"
#include "exec/amdgpu/HazardChecker.h"
#include "exec/amdgpu/InstructionCache.h"
#include "exec/amdgpu/LineTable.h"
#include "exec/amdgpu/RegisterIndexing.h"
#include "exec/common/Scheduler.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Status = LaunchResult::Status;

class Emulator final : public Executor {
public:
  Emulator(const Target &target, CodeObject object)
      : target(target), object(std::move(object)),
        cache(InstructionCache::of(target)),
        decodedAt(this->object.isInCallee.size()) {}

  LaunchResult run(const Launch &launch) override;
  std::vector<KernelSignature> kernels() const override;

  /// Null if the address is outside the kernel and the functions that it may
  /// call. Running on into the next kernel would make the result depend on what
  /// else was compiled with this one.
  const Instruction *fetch(const Kernel &kernel, uint64_t address) {
    uint64_t offset = address - codeAddress;
    if (offset % 4 != 0 || offset / 4 >= decodedAt.size() ||
        (offset - kernel.entry >= kernel.size &&
         !object.isInCallee[offset / 4]))
      return nullptr;
    const Instruction *known = decodedAt[offset / 4];
    return known ? known : decode(offset);
  }
  CodeLocation describe(Site site) const;

  const Target target;
  CodeObject object;

private:
  const Instruction *decode(uint64_t offset);
  ArrayRef<uint8_t> codeFrom(uint64_t offset) const {
    return ArrayRef(object.image.bytes)
        .take_front(object.image.codeEnd)
        .drop_front(offset);
  }

  std::mutex decoding;
  std::shared_ptr<InstructionCache> cache;
  std::deque<Instruction> unresolved;
  /// For each dword of code, the instruction that starts there, once fetched.
  std::vector<std::atomic<const Instruction *>> decodedAt;
};

class WorkgroupWaves final : public common::Waves {
public:
  WorkgroupWaves(Emulator &emulator, const Dispatch &dispatch,
                 Workgroup &workgroup)
      : emulator(emulator), kernel(dispatch.kernel), workgroup(workgroup),
        assumptions(workgroup.launch.alternativeRules) {
    unsigned count = divideCeil(workgroup.threads, emulator.target.waveSize);
    for (unsigned index = 0; index < count; ++index) {
      waves.push_back(std::make_unique<CheckedWave>(emulator.target, workgroup,
                                                    assumptions, index));
      dispatch.enter(waves.back()->wave);
    }
  }
  ~WorkgroupWaves() override {
    workgroup.rulesUsed.merge(assumptions.namesUsed());
  }

  Turn run(unsigned index, uint64_t limit) override;
  Site siteOf(unsigned index) const override { return waves[index]->wave.site; }

private:
  struct CheckedWave {
    CheckedWave(const Target &target, Workgroup &workgroup,
                HardwareAssumptions &assumptions, unsigned index)
        : wave(target, workgroup, assumptions, index) {}

    Wave wave;
    HazardChecker hazards;
  };

  Emulator &emulator;
  const Kernel &kernel;
  Workgroup &workgroup;
  HardwareAssumptions assumptions;
  SmallVector<std::unique_ptr<CheckedWave>, 8> waves;
};

class LoadedKernel final : public common::LoadedKernel {
public:
  LoadedKernel(Emulator &emulator, const Kernel &kernel,
               common::LaunchState &state)
      : emulator(emulator), dispatch(emulator.object.image, kernel, state) {}

  std::unique_ptr<common::Waves> start(Workgroup &workgroup) override {
    return std::make_unique<WorkgroupWaves>(emulator, dispatch, workgroup);
  }
  CodeLocation describe(Site site) override { return emulator.describe(site); }

private:
  Emulator &emulator;
  Dispatch dispatch;
};

} // namespace

/// An older LLVM compiles an intrinsic that it does not know as a call.
static std::string leftUndefined(StringRef symbol) {
  return ("the compiler left " + symbol + " undefined").str();
}

const Instruction *Emulator::decode(uint64_t offset) {
  std::scoped_lock lock(decoding);
  const Instruction *instruction = &cache->decode(codeFrom(offset));
  StringRef symbol = object.image.undefinedSymbolIn(offset, instruction->size);
  if (!symbol.empty()) {
    unresolved.emplace_back(*instruction).unsupported = leftUndefined(symbol);
    instruction = &unresolved.back();
  }
  decodedAt[offset / 4] = instruction;
  return instruction;
}

CodeLocation Emulator::describe(Site site) const {
  uint64_t offset = uint64_t(site) * 4;
  const Image::Function *function = object.image.functionAt(offset);
  if (!function)
    return {"?", "0x" + utohexstr(offset, /*LowerCase=*/true)};
  return {cache->decoder.print(codeFrom(offset)),
          function->name.str() + "+0x" +
              utohexstr(offset - function->start, /*LowerCase=*/true),
          sourceLineAt(object, offset)};
}

common::Waves::Turn WorkgroupWaves::run(unsigned index, uint64_t limit) {
  auto &[wave, hazards] = *waves[index];
  uint64_t start = wave.executed;
  std::optional<Instruction> renumbered;
  while (!wave.hasEnded && !workgroup.stopped() && !workgroup.isSpinning &&
         !wave.waitsAtBarrier() && wave.executed - start < limit) {
    const Instruction *instruction = emulator.fetch(kernel, wave.pc);
    if (!instruction) {
      wave.end(Status::Fault, "execution left the kernel");
      break;
    }
    wave.site = (wave.pc - codeAddress) / 4;
    if (wave.executed++ == workgroup.launch.instructionBudget) {
      wave.end(Status::Hang, "the instruction budget ran out");
      break;
    }
    if (usesIndexes(wave, *instruction))
      instruction = &renumbered.emplace(withIndexes(wave, *instruction));
    if (workgroup.launch.traces && instruction->canExecute())
      trace(workgroup.state.tracer, wave, *instruction);
    hazards.checkAndExecute(wave, *instruction);
  }
  return {wave.executed - start, wave.hasEnded};
}

std::vector<KernelSignature> Emulator::kernels() const {
  std::vector<KernelSignature> signatures;
  signatures.reserve(object.kernels.size());
  for (const Kernel &kernel : object.kernels)
    signatures.push_back(signatureOf(kernel));
  return signatures;
}

LaunchResult Emulator::run(const Launch &launch) {
  auto kernel = find_if(object.kernels, [&](const Kernel &candidate) {
    return candidate.metadata.name == launch.kernel;
  });
  if (kernel == object.kernels.end())
    return common::refuseLaunch(launch, "no kernel named " + launch.kernel);
  StringRef symbol =
      object.image.undefinedSymbolIn(kernel->entry, kernel->size);
  if (!symbol.empty())
    return common::refuseLaunch(launch, leftUndefined(symbol));

  return common::runGrid(launch, signatureOf(*kernel),
                         {{target.waveSize, /*runsInStep=*/true},
                          kernel->descriptor.group_segment_fixed_size,
                          target.chip.sharedKiB * uint64_t(1024)},
                         [&](common::LaunchState &state) {
                           return std::make_unique<LoadedKernel>(*this, *kernel,
                                                                 state);
                         });
}

Expected<std::unique_ptr<Executor>> createEmulator(const Target &target,
                                                   StringRef codeObject) {
  Expected<CodeObject> object = readCodeObject(target, codeObject);
  if (!object)
    return object.takeError();
  return std::make_unique<Emulator>(target, std::move(*object));
}

} // namespace lanefuzz::gcn
