// Runs a grid: its workgroups on all cores, and the waves of each in turns.

#ifndef LANEFUZZ_EXEC_COMMON_SCHEDULER_H
#define LANEFUZZ_EXEC_COMMON_SCHEDULER_H

#include "exec/common/Workgroup.h"

namespace lanefuzz::common {

/// The waves of one workgroup, in an emulator.
class Waves {
public:
  struct Turn {
    /// How many instructions the wave ran. 0 if it could not go on: when that
    /// is so for all waves, they are in a deadlock.
    uint64_t instructions;
    bool hasEnded;
  };

  virtual ~Waves() = default;
  /// Runs a wave until it ends, waits, spins or has run about `limit`
  /// instructions, or until the workgroup stops.
  virtual Turn run(unsigned wave, uint64_t limit) = 0;
  /// The instruction that the wave runs next or waits at.
  virtual Site siteOf(unsigned wave) const = 0;
};

/// A kernel with its arguments in place.
class LoadedKernel {
public:
  virtual ~LoadedKernel() = default;
  /// Several threads may call this at once.
  virtual std::unique_ptr<Waves> start(Workgroup &workgroup) = 0;
  virtual CodeLocation describe(Site site) = 0;
};

struct KernelResources {
  WaveShape wave;
  /// The offset at which dynamic shared memory starts.
  uint64_t staticSharedBytes = 0;
  /// What the target has for a workgroup, static and dynamic together.
  uint64_t maxSharedBytes = 0;
};

/// Checks the launch against the signature, and runs it. `load` maps the
/// kernel's memory. It may be called again for a fresh start.
LaunchResult
runGrid(const Launch &launch, const KernelSignature &signature,
        const KernelResources &resources,
        llvm::function_ref<std::unique_ptr<LoadedKernel>(LaunchState &)> load);

/// The result of a launch that cannot start.
LaunchResult refuseLaunch(const Launch &launch, const llvm::Twine &reason);

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_SCHEDULER_H
