// Workgroups start in the order of their numbers, as on hardware, so one may
// wait for an earlier one. One that spins lets a later one start beside it.

#include "exec/common/Scheduler.h"

#include "launch/LaunchCheck.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>
#include <thread>

using namespace llvm;

namespace lanefuzz::common {
namespace {

using Status = LaunchResult::Status;

/// The race detector does not depend on how finely waves interleave.
constexpr unsigned longestTurn = 4096;
/// For each core. A larger grid that meets at a barrier of its own hangs, as it
/// does on a GPU that cannot hold it.
constexpr size_t maxResidentWorkgroups = 256;

/// A workgroup that has started.
struct RunningWorkgroup {
  RunningWorkgroup(LaunchState &state, LoadedKernel &kernel, uint32_t number,
                   WaveShape wave, size_t sharedBytes,
                   std::unique_ptr<ShadowMemory> shadow)
      : sharedShadow(std::move(shadow)),
        workgroup(state, number, wave, sharedBytes, sharedShadow.get()),
        waves(kernel.start(workgroup)),
        live(to_vector(
            seq<unsigned>(divideCeil(workgroup.threads, wave.lanes)))),
        random({state.launch.garbageSeed, number}) {}

  std::unique_ptr<ShadowMemory> sharedShadow;
  Workgroup workgroup;
  std::unique_ptr<Waves> waves;
  /// The waves that have not ended.
  SmallVector<unsigned, 32> live;
  Random random;
  /// In rounds without a spin on global memory.
  uint64_t executed = 0;
};

class Scheduler {
public:
  Scheduler(LaunchState &state, LoadedKernel &kernel,
            const KernelResources &resources)
      : state(state), launch(state.launch), kernel(kernel),
        wave(resources.wave),
        sharedBytes(resources.staticSharedBytes + launch.dynamicSharedBytes) {}

  void run();

private:
  void work();
  uint64_t runRound(RunningWorkgroup &resident);
  uint64_t runUntilSpin(RunningWorkgroup &resident);
  void retire(RunningWorkgroup &resident);

  LaunchState &state;
  const Launch &launch;
  LoadedKernel &kernel;
  const WaveShape wave;
  const size_t sharedBytes;
  std::atomic<uint64_t> started = 0;
  /// Grows while any workgroup does more than spin.
  std::atomic<uint64_t> progress = 0;
  std::mutex progressMutex;
  uint64_t finished = 0;
};

} // namespace

/// Gives each wave one turn, in a seeded order. Returns the instructions.
uint64_t Scheduler::runRound(RunningWorkgroup &resident) {
  Workgroup &workgroup = resident.workgroup;
  auto &live = resident.live;
  for (size_t count = live.size(); count > 1; --count)
    std::swap(live[count - 1], live[resident.random.below(count)]);

  uint64_t instructions = 0;
  size_t before = live.size();
  erase_if(live, [&](unsigned index) {
    if (workgroup.stopped())
      return false;
    workgroup.isSpinning = false;
    Waves::Turn turn =
        resident.waves->run(index, 1 + resident.random.below(longestTurn));
    instructions += turn.instructions;
    return turn.hasEnded;
  });
  if (instructions == 0 && live.size() == before)
    workgroup.reportDeadlock();
  return instructions;
}

static void hang(RunningWorkgroup &resident, const char *what) {
  Workgroup &workgroup = resident.workgroup;
  workgroup.stop({Status::Hang, "exceeded the instruction budget",
                  formatv("workgroup {0} {1} after {2} instructions",
                          formatIndex(workgroup.id), what,
                          workgroup.launch.workgroupBudget),
                  resident.waves->siteOf(resident.live.front())});
}

/// Returns the instructions of the round in which it spun, or 0 if it is over.
uint64_t Scheduler::runUntilSpin(RunningWorkgroup &resident) {
  Workgroup &workgroup = resident.workgroup;
  while (!resident.live.empty() && !workgroup.stopped() &&
         state.mayRun(workgroup.number)) {
    uint64_t spins = workgroup.globalSpins;
    uint64_t instructions = runRound(resident);
    if (resident.live.empty() || workgroup.stopped())
      break;
    // What it waits for may never come once the launch has failed.
    if (workgroup.globalSpins != spins)
      return state.isStopping() ? 0 : instructions;
    progress.fetch_add(1, std::memory_order_relaxed);
    resident.executed += instructions;
    if (resident.executed > launch.workgroupBudget)
      hang(resident, "is still running");
  }
  return 0;
}

void Scheduler::retire(RunningWorkgroup &resident) {
  Workgroup &workgroup = resident.workgroup;
  resident.waves.reset();
  state.addRules(workgroup.rulesUsed);
  if (workgroup.failure)
    state.addFailure(workgroup.number, std::move(*workgroup.failure),
                     /*stops=*/true);
  ++progress;
  if (launch.onProgress) {
    std::scoped_lock lock(progressMutex);
    launch.onProgress(++finished);
  }
}

/// The loop of one core.
void Scheduler::work() {
  std::list<RunningWorkgroup> residents;
  std::unique_ptr<ShadowMemory> spareShadow;
  auto startNext = [&] {
    uint64_t number = started++;
    if (number >= launch.grid.count() || !state.mayRun(number))
      return;
    if (launch.checksRaces && !spareShadow)
      spareShadow = std::make_unique<ShadowMemory>(sharedBytes, Space::Shared);
    residents.emplace_back(state, kernel, number, wave, sharedBytes,
                           std::move(spareShadow));
  };

  // Spins since a workgroup last did anything else, and their instructions.
  uint64_t spins = 0, spun = 0, progressSeen = 0;
  for (startNext(); !residents.empty();) {
    RunningWorkgroup &resident = residents.front();
    uint64_t instructions = runUntilSpin(resident);
    if (std::exchange(progressSeen, progress.load()) != progressSeen)
      spins = spun = 0;
    spun += instructions;
    if (instructions != 0 && spun > launch.workgroupBudget)
      hang(resident, "still waits for memory to change");
    if (instructions == 0 || resident.workgroup.stopped()) {
      retire(resident);
      spareShadow = std::move(resident.sharedShadow);
      residents.pop_front();
      if (residents.empty())
        startNext();
      continue;
    }
    residents.splice(residents.end(), residents, residents.begin());
    if (++spins % (8 * residents.size()) != 0)
      continue;
    std::this_thread::yield();
    if (residents.size() < maxResidentWorkgroups)
      startNext();
  }
}

void Scheduler::run() {
  uint64_t jobs =
      launch.traces ? 1 : std::min<uint64_t>(launch.jobs, launch.grid.count());
  std::vector<std::jthread> others;
  for (uint64_t job = 1; job < jobs; ++job)
    others.emplace_back([this] { work(); });
  work();
}

LaunchResult refuseLaunch(const Launch &launch, const Twine &reason) {
  return {Status::Unsupported, reason.str(), launch.arguments};
}

namespace {

/// Runs a launch as often as its checks need.
class GridRunner {
public:
  using Load = function_ref<std::unique_ptr<LoadedKernel>(LaunchState &)>;

  GridRunner(const KernelResources &resources, Load load)
      : resources(resources), load(load) {}

  LaunchResult run(const Launch &launch);

private:
  bool dependsOnPadding(Launch launch);

  const KernelResources &resources;
  Load load;
};

} // namespace

bool GridRunner::dependsOnPadding(Launch launch) {
  launch.jobs = 1;
  launch.checksRaces = false;
  launch.onProgress = nullptr;
  auto runWith = [&](bool invertsPadding) {
    LaunchState state(launch);
    state.invertsPadding = invertsPadding;
    std::unique_ptr<LoadedKernel> kernel = load(state);
    Scheduler(state, *kernel, resources).run();
    return state.finish([](Site) { return CodeLocation(); }).arguments;
  };
  return !llvm::equal(runWith(false), runWith(true),
                      [](const Argument &first, const Argument &second) {
                        return first.bytes == second.bytes;
                      });
}

LaunchResult GridRunner::run(const Launch &launch) {
  for (SmallVector<unsigned> readAndWritten;;) {
    LaunchState state(launch);
    std::unique_ptr<LoadedKernel> kernel = load(state);
    for (unsigned index : readAndWritten)
      state.addShadow(state.memory.region(index));
    Scheduler(state, *kernel, resources).run();
    if (state.lateShadow) {
      readAndWritten.push_back(*state.lateShadow);
      continue;
    }
    if (state.overread && !state.isStopping() && dependsOnPadding(launch))
      state.addFailure(0, *state.overread, /*stops=*/true);
    return state.finish([&](Site site) { return kernel->describe(site); });
  }
}

LaunchResult runGrid(const Launch &launch, const KernelSignature &signature,
                     const KernelResources &resources, GridRunner::Load load) {
  if (MaybeError error = checkLaunch(signature, launch))
    return refuseLaunch(launch, *error);
  if (resources.staticSharedBytes + launch.dynamicSharedBytes >
      resources.maxSharedBytes)
    return refuseLaunch(
        launch, formatv("the launch needs {0} bytes of static and {1} of "
                        "dynamic shared memory, but the target has {2}",
                        resources.staticSharedBytes, launch.dynamicSharedBytes,
                        resources.maxSharedBytes));
  return GridRunner(resources, load).run(launch);
}

} // namespace lanefuzz::common
