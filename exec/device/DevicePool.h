// The devices of this machine, found and tested for each target when it is
// first asked for.

#ifndef LANEFUZZ_EXEC_DEVICE_DEVICEPOOL_H
#define LANEFUZZ_EXEC_DEVICE_DEVICEPOOL_H

#include "exec/device/Device.h"

#include <list>
#include <map>

namespace lanefuzz::device {

/// The devices that were found for one target.
struct DeviceScan {
  struct Rejected {
    std::string name, reason;
  };

  /// Why no device at all was listed, such as a missing driver.
  MaybeError whyNoDevice;
  /// Devices that cannot run the target's code.
  std::vector<DeviceInfo> incompatible;
  /// Devices that claim to support the target, but did not pass the self-test.
  std::vector<Rejected> rejected;
  /// Those that passed, and those that were busy and take it once they are
  /// free.
  std::list<Device> accepted;
};

class DevicePool {
public:
  /// Fills in known kernels with known results. It is called only for a target
  /// that a device claims to support.
  using SelfTestMaker =
      std::function<MaybeError(const Target &, PackedModule &)>;
  using Listener = std::function<void(const Target &, const DeviceScan &)>;

  /// `onScan` is called once for each target.
  DevicePool(RunnerOptions options, SelfTestMaker makeSelfTest,
             Listener onScan = nullptr)
      : options(std::move(options)), makeSelfTest(std::move(makeSelfTest)),
        onScan(std::move(onScan)) {}

  DeviceScan &scan(const Target &target);

  /// Ends all processes, and keeps what is known. After this a fork may use its
  /// copy of the pool.
  void stopAll();

private:
  void examine(const Target &target, DeviceScan &found) const;

  RunnerOptions options;
  SelfTestMaker makeSelfTest;
  Listener onScan;
  std::map<const Target *, DeviceScan> scans;
};

/// A line for each device of a scan, or one that says why there is none.
std::vector<std::string> describeScan(const DeviceScan &scan);

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_DEVICEPOOL_H
