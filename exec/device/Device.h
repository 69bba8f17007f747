// A real device, as an executor of one target's binaries.
//
// Its driver runs in a process of its own, which is replaced after a fault or a
// hang. Each new process must pass the self-test before it runs anything else.

#ifndef LANEFUZZ_EXEC_DEVICE_DEVICE_H
#define LANEFUZZ_EXEC_DEVICE_DEVICE_H

#include "exec/device/Runner.h"
#include "launch/Bundle.h"

namespace lanefuzz::device {

/// Why a device without `DeviceInfo::reconverges` is not given a launch.
inline constexpr const char *divergenceNotPromised =
    "the lanes diverge, and the device lacks maximal reconvergence";

class Device : public Executor {
public:
  Device(RunnerOptions options, const Target &target, DeviceInfo info,
         PackedModule selfTest)
      : options(std::move(options)), target(target),
        description(std::move(info)), selfTest(std::move(selfTest)) {}

  const DeviceInfo &info() const { return description; }

  /// Starts the process if there is none. Once that has failed, the device is
  /// not tried again, unless it was only busy.
  MaybeError start();
  /// Whether the last `start` failed because others held the device.
  bool isBusy() const { return busy; }
  /// Ends the process. The next `load` starts another.
  void stop() { runner.reset(); }
  /// Ends the process if it keeps others from the device. Call it when a module
  /// has been run.
  void releaseIfExclusive() {
    if (description.exclusive && !busy)
      stop();
  }

  /// Returns false if the device refuses this module. Then, and if the device
  /// cannot be started, `run` gives the reason.
  bool load(std::string image);
  LaunchResult run(const Launch &launch) override;

  /// Set if the last `load` failed for a reason that only the user can fix. No
  /// program of that module is to be counted.
  const MaybeError &setupError() const { return setUpProblem; }

private:
  MaybeError open();
  MaybeError runSelfTest();
  bool loadAgain();

  RunnerOptions options;
  const Target &target;
  DeviceInfo description;
  PackedModule selfTest;

  std::optional<Runner> runner;
  bool busy = false;
  /// How long the next `open` waits for a busy device. The first wait is short,
  /// since another program may hold it for hours. After a wait times out,
  /// `open` does not wait again until the device has been free. Otherwise every
  /// module would wait.
  double waitSeconds = 2;
  MaybeError rejection, setUpProblem;
  std::string image;
  std::optional<LaunchResult> loadFailure;
};

/// How long a driver may take to start, or to compile a module.
double startupTimeoutOf(const RunnerOptions &options);

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_DEVICE_H
