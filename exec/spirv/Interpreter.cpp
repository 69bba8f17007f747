// Launches an entry point: binds its buffers, and gives the subgroups of each
// workgroup their turns.

#include "exec/spirv/Interpreter.h"

#include "exec/common/Scheduler.h"
#include "exec/spirv/KernelBuilder.h"
#include "exec/spirv/SourceLocations.h"
#include "exec/spirv/Subgroup.h"
#include "support/Error.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz::spvm {
namespace {

class WorkgroupSubgroups final : public Waves {
public:
  WorkgroupSubgroups(Workgroup &workgroup, const Dispatch &dispatch);

  Turn run(unsigned index, uint64_t limit) override;
  Site siteOf(unsigned index) const override {
    return members[index].subgroup ? members[index].subgroup->site : 0;
  }

private:
  struct Member {
    /// Null before its first turn and after its last.
    std::unique_ptr<Subgroup> subgroup;
    /// Of the barrier that it waits at.
    std::optional<uint64_t> ticket;
  };

  void arrive(Member &member);

  Workgroup &workgroup;
  const Dispatch &dispatch;
  SmallVector<Member, 8> members;
  /// One that has ended, whose slots the next can use.
  std::unique_ptr<Subgroup> spare;
  /// The barrier that threads wait at.
  std::optional<Site> barrier;
};

class LoadedEntryPoint final : public LoadedKernel {
public:
  LoadedEntryPoint(const Kernel &kernel, unsigned subgroupSize,
                   Locations &locations, LaunchState &state);

  std::unique_ptr<Waves> start(Workgroup &workgroup) override {
    return std::make_unique<WorkgroupSubgroups>(workgroup, dispatch);
  }
  CodeLocation describe(Site site) override { return locations.describe(site); }

private:
  Dispatch dispatch;
  Locations &locations;
};

class Interpreter final : public Executor {
public:
  Interpreter(const Target &target, Module parsed)
      : target(target), module(std::move(parsed)), locations(module) {}

  LaunchResult run(const Launch &launch) override;
  std::vector<KernelSignature> kernels() const override;

private:
  LaunchResult runSpecialized(const EntryPoint &entry,
                              const ExecutionModes &modes,
                              const Launch &launch);
  LaunchResult runKernel(const Kernel &kernel, const Launch &launch);

  const Target target;
  const Module module;
  Locations locations;
  /// Those that have been launched.
  StringMap<Kernel> built;
};

} // namespace

WorkgroupSubgroups::WorkgroupSubgroups(Workgroup &workgroup,
                                       const Dispatch &dispatch)
    : workgroup(workgroup), dispatch(dispatch),
      members(divideCeil(workgroup.threads, dispatch.subgroupSize)) {
  const auto &zeroed = dispatch.kernel.zeroedShared;
  for (auto [offset, size] : zeroed)
    workgroup.store(Space::Shared, offset, std::vector<uint8_t>(size),
                    {Access::Kind::Store});
  if (!zeroed.empty())
    workgroup.order.passBarrier();
}

/// All threads must come to the same instruction. Those that stop at another
/// one wait for ever, and so do the first.
void WorkgroupSubgroups::arrive(Member &member) {
  const Subgroup &subgroup = *member.subgroup;
  if (barrier && barrier != subgroup.site) {
    member.ticket = UINT64_MAX;
    return;
  }
  member.ticket =
      workgroup.arriveAtBarrier(subgroup.lanes.size(), subgroup.site);
  barrier = subgroup.site;
  if (workgroup.hasPassed(*member.ticket))
    barrier.reset();
}

Waves::Turn WorkgroupSubgroups::run(unsigned index, uint64_t limit) {
  Member &member = members[index];
  if (member.ticket) {
    if (!workgroup.hasPassed(*member.ticket))
      return {0, /*hasEnded=*/false};
    member.ticket.reset();
    member.subgroup->leaveBarrier();
  }
  if (!member.subgroup) {
    member.subgroup = spare ? std::move(spare)
                            : std::make_unique<Subgroup>(workgroup, dispatch);
    member.subgroup->enter(index * dispatch.subgroupSize);
  }
  Turn turn = {member.subgroup->resume(limit), member.subgroup->hasEnded()};
  if (workgroup.failure && !workgroup.failure->site)
    workgroup.failure->site = member.subgroup->site;
  if (turn.hasEnded)
    spare = std::move(member.subgroup);
  else if (member.subgroup->isAtBarrier)
    arrive(member);
  return turn;
}

LoadedEntryPoint::LoadedEntryPoint(const Kernel &kernel, unsigned subgroupSize,
                                   Locations &locations, LaunchState &state)
    : dispatch{kernel, subgroupSize}, locations(locations) {
  // A scalar is a constant buffer, and so a read past its end is checked too.
  for (auto [index, argument] : enumerate(state.launch.arguments))
    dispatch.addresses.push_back(
        argument.kind == Argument::Kind::Scalar
            ? state.memory.map("argument " + std::to_string(index),
                               state.argument(index), /*writable=*/false,
                               /*isArgument=*/true)
            : state.mapArgument(index));
}

static std::vector<KernelSignature::Parameter> parameters(size_t count) {
  return {count, {KernelSignature::Parameter::Kind::PointerOrScalar, 0}};
}

LaunchResult Interpreter::runKernel(const Kernel &kernel,
                                    const Launch &launch) {
  if (!kernel.modes.unknown.empty())
    return refuseLaunch(launch, kernel.modes.unknown);
  if (launch.dynamicSharedBytes != 0)
    return refuseLaunch(launch, "SPIR-V has no dynamic shared memory");
  // An optimizer removes the bindings that a kernel does not use.
  size_t count = std::max(kernel.arguments.count(), launch.arguments.size());
  return runGrid(launch,
                 {launch.kernel, parameters(count), kernel.modes.threads},
                 {{target.waveSize, /*runsInStep=*/false},
                  kernel.sharedBytes,
                  target.chip.sharedKiB * uint64_t(1024)},
                 [&](LaunchState &state) {
                   return std::make_unique<LoadedEntryPoint>(
                       kernel, target.waveSize, locations, state);
                 });
}

/// Types may depend on the size, so the module is read again.
LaunchResult Interpreter::runSpecialized(const EntryPoint &entry,
                                         const ExecutionModes &modes,
                                         const Launch &launch) {
  Specialization values;
  for (auto [axis, number] : modes.sizeConstants)
    values[number] = launch.threads[axis];
  Module specialized = cantFail(parseModule(module.words, values));
  return runKernel(buildKernel(specialized, entry), launch);
}

LaunchResult Interpreter::run(const Launch &launch) {
  auto entry = find_if(module.entryPoints, [&](const EntryPoint &candidate) {
    return candidate.name == launch.kernel;
  });
  if (entry == module.entryPoints.end())
    return refuseLaunch(launch, "no such kernel");
  auto [place, isNew] = built.try_emplace(entry->name);
  Kernel &kernel = place->second;
  if (isNew)
    kernel = buildKernel(module, *entry);
  if (!kernel.modes.sizeConstants.empty() &&
      kernel.modes.threads != launch.threads)
    return runSpecialized(*entry, kernel.modes, launch);
  return runKernel(kernel, launch);
}

std::vector<KernelSignature> Interpreter::kernels() const {
  std::vector<KernelSignature> signatures;
  for (const EntryPoint &entry : module.entryPoints) {
    Kernel kernel = buildKernel(module, entry);
    // Among several entry points, an unused variable could belong to any.
    if (module.entryPoints.size() == 1)
      for (const Statement &statement : module.statements)
        kernel.arguments.add(module, statement);
    signatures.push_back({entry.name, parameters(kernel.arguments.count())});
    if (kernel.modes.sizeConstants.empty())
      signatures.back().requiredThreads = kernel.modes.threads;
  }
  return signatures;
}

Expected<std::unique_ptr<Executor>> createInterpreter(const Target &target,
                                                      StringRef binary) {
  if (target.backend() != spirvBackend || !isPowerOf2_32(target.waveSize) ||
      target.waveSize > maxSubgroupSize)
    return makeError("SPIR-V does not run on {0}", StringRef(target.name));
  Expected<Module> module = parseModule(binary);
  if (!module)
    return module.takeError();
  return std::make_unique<Interpreter>(target, std::move(*module));
}

} // namespace lanefuzz::spvm
