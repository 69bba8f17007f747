// Runs a launch workgroup by workgroup, with waves that take turns.

#include "exec/reference/kernel/Execution.h"

#include "exec/reference/kernel/Wave.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {
namespace kernelref {

using Status = KernelEvaluation::Status;

Execution::Execution(const Function &kernel, const Target &target,
                     const Launch &launch, const KernelOptions &options,
                     const OpenOrders &known)
    : kernel(kernel), dataLayout(kernel.getDataLayout()), target(target),
      launch(launch), options(options),
      isAmd(target.backend() == amdgpuBackend),
      wavesPerGroup(divideCeil(launch.threads.count(), target.waveSize)),
      known(known), layouts(dataLayout),
      ordering(wavesPerGroup, /*hasLockstep=*/isAmd),
      slotTracker(kernel.getParent(), /*ShouldInitializeAllMetadata=*/false) {}

std::string Execution::textOf(const Value &value) {
  std::string text;
  raw_string_ostream stream(text);
  value.print(stream, slotTracker);
  // Metadata is noise here, and a `switch` has a line for each case.
  return StringRef(text).split(", !").first.split('\n').first.trim().str();
}

std::string Execution::describeThread(uint32_t wave, unsigned lane) const {
  std::string text =
      "thread " + std::to_string(wave % wavesPerGroup * target.waveSize + lane);
  if (launch.grid.count() > 1)
    text += " of workgroup " + std::to_string(wave / wavesPerGroup);
  return text;
}

void Execution::stop(Status status, const Value *at, const Twine &reason) {
  if (isStopped())
    return;
  evaluation.status = status;
  evaluation.reason =
      at ? ("`" + textOf(*at) + "` " + reason).str() : reason.str();
}

FunctionInfo &Execution::infoOf(const Function &function) {
  std::unique_ptr<FunctionInfo> &info = infos[&function];
  if (!info)
    info = std::make_unique<FunctionInfo>(function, layouts);
  return *info;
}

AtomicLocation &Execution::atomicLocation(const Object &object, uint64_t offset,
                                          unsigned size,
                                          const Scalar &current) {
  auto &neighbours = liveLocations[{object.id, offset / 8}];
  for (AtomicLocation *location : neighbours)
    if (location->offset == offset && location->size == size)
      return *location;
  AtomicLocation &added = atomicLocations.emplace_back(atomicLocations.size(),
                                                       offset, size, current);
  for (AtomicLocation *location : neighbours)
    if (location->offset < offset + size &&
        offset < location->offset + location->size)
      location->isOverlapped = added.isOverlapped = true;
  neighbours.push_back(&added);
  return added;
}

void Execution::forgetAtomicLocations(const Object &object, uint64_t offset,
                                      uint64_t size) {
  for (uint64_t at = offset; at < offset + size; ++at) {
    releases.erase({object.id, at});
    if (auto live = liveLocations.find({object.id, at / 8});
        live != liveLocations.end())
      erase_if(live->second, [&](const AtomicLocation *location) {
        return at >= location->offset && at < location->offset + location->size;
      });
  }
}

/// The numbers of an attribute such as "nvvm.reqntid"="64,2".
static SmallVector<uint64_t, 3> numbersOf(const Function &kernel,
                                          StringRef attribute) {
  SmallVector<uint64_t, 3> numbers;
  for (StringRef word :
       split(kernel.getFnAttribute(attribute).getValueAsString(), ','))
    if (uint64_t number = 0; to_integer(word.trim(), number))
      numbers.push_back(number);
  return numbers;
}

void Execution::checkLaunch() {
  if (target.backend().isShader)
    return stop(Status::Unsupported, nullptr,
                "LLVM IR cannot run on the target " + Twine(target.name));
  if (kernel.isDeclaration() || kernel.arg_size() != launch.arguments.size() ||
      !wavesPerGroup)
    return stop(Status::Unsupported, nullptr,
                formatv("@{0} needs a body, {1} arguments and some threads",
                        kernel.getName(), kernel.arg_size()));

  SmallVector<uint64_t, 3> required = numbersOf(kernel, "nvvm.reqntid");
  if (const MDNode *sizes = kernel.getMetadata("reqd_work_group_size")) {
    required.clear();
    for (const MDOperand &size : sizes->operands())
      if (const auto *number = mdconst::dyn_extract_or_null<ConstantInt>(size))
        required.push_back(number->getZExtValue());
  }
  bool fits = true;
  for (unsigned axis = 0; axis < 3 && !required.empty(); ++axis)
    fits &=
        launch.threads[axis] == (axis < required.size() ? required[axis] : 1);
  uint64_t threads = launch.threads.count();
  if (auto range = numbersOf(kernel, "amdgpu-flat-work-group-size");
      range.size() == 2)
    fits &= threads >= range[0] && threads <= range[1];
  if (auto most = numbersOf(kernel, "nvvm.maxntid"); !most.empty())
    fits &= threads <= product_of(most);
  for (auto [axis, most] :
       zip(seq(3u), numbersOf(kernel, "amdgpu-max-num-workgroups")))
    fits &= most == 0 || launch.grid[axis] <= most;
  if (!fits)
    stop(Status::Undefined, nullptr,
         "the kernel's attributes do not allow a launch of this size");
}

void Execution::runWorkgroup() {
  std::deque<Wave> waves;
  for (unsigned number = 0; number < wavesPerGroup; ++number)
    waves.emplace_back(*this, number);
  for (bool hasRun = true; hasRun && !isStopped();) {
    hasRun = false;
    for (Wave &wave : waves)
      if (!wave.isFinished())
        hasRun |= wave.takeTurn();
  }
  for (Wave &wave : waves) {
    evaluation.steps = std::max(evaluation.steps, wave.steps);
    if (!wave.isFinished() && !isStopped())
      stop(Status::Undefined, &wave.current(),
           "is a barrier that some waves never reach");
  }
}

void Execution::run() {
  checkLaunch();
  for (auto [argument, given] : zip(kernel.args(), launch.arguments))
    if (!isStopped())
      bindArgument(argument, given);
  for (unsigned number = 0; number < launch.grid.count() && !isStopped();
       ++number) {
    group = {number};
    for (const Object *object : memory.resetSharedMemory())
      if (!releases.empty())
        forgetAtomicLocations(*object, 0, object->size);
    runWorkgroup();
  }
  if (hasSharedOffsets && hasStaticSharedMemory)
    stop(
        Status::Unsupported, nullptr,
        "the kernel has shared variables, and also uses a number as an address "
        "in shared memory");
}

KernelEvaluation Execution::takeEvaluation() {
  evaluation.disputedControl = nameOf(controlRule);
  if (!isStopped())
    collectOutputs();
  return std::move(evaluation);
}

} // namespace kernelref

/// Each run takes the same path, and knows more of what is open in it.
KernelEvaluation evaluateKernel(const Function &kernel, const Target &target,
                                const Launch &launch,
                                const KernelOptions &options) {
  using namespace kernelref;
  OpenOrders known;
  KernelOptions quiet = options;
  quiet.trace = nullptr;
  std::optional<Execution> execution;
  auto run = [&](const KernelOptions &given) {
    execution.emplace(kernel, target, launch, given, known).run();
  };
  run(quiet);
  // Which waves wait for which shows only once the contended bytes are known.
  for (auto bytes : {&OpenOrders::contended, &OpenOrders::locked}) {
    if (execution->isStopped() || (execution->found.*bytes).empty())
      break;
    known.*bytes = std::move(execution->found.*bytes);
    run(quiet);
  }
  if (options.trace)
    run(options);
  return execution->takeEvaluation();
}

} // namespace lanefuzz
