// The messages between a program that wants kernels run and the process of
// `lanefuzz-runner --serve TARGET`, which has the driver loaded.

#ifndef LANEFUZZ_EXEC_DEVICE_PROTOCOL_H
#define LANEFUZZ_EXEC_DEVICE_PROTOCOL_H

#include "launch/Wire.h"

namespace lanefuzz::device {

struct DeviceInfo {
  /// Its place in the driver's list.
  uint32_t index = 0;
  /// Such as "cuda:0 NVIDIA H100".
  std::string name;
  /// Why it cannot run the target's code. Empty if it claims that it can.
  std::string incompatibility;
  /// Whether it promises which lanes are active together under divergence.
  bool reconverges = true;
  /// Whether only one process at a time can have it open.
  bool exclusive = false;
};

struct Request {
  enum class Kind : uint8_t { List, Open, Load, Run };

  Kind kind = Kind::List;
  /// For `Open`.
  uint32_t index = 0;
  /// For `Load`.
  std::string image;
  /// For `Run`.
  Launch launch;
};

/// Why a request is `Unsupported`, when the kernel itself is not the cause.
enum class FailureCause : uint8_t {
  None,
  /// The driver takes no code of this kind, and only the user can change that.
  SetupError,
  /// Other processes hold the device or its memory, so a later try may work.
  Busy,
};

struct Reply {
  /// Its status says how a request of any kind went.
  LaunchResult result;
  /// For `List`.
  std::vector<DeviceInfo> devices;
  FailureCause cause = FailureCause::None;

  bool succeeded() const {
    return result.status == LaunchResult::Status::Finished;
  }
};

inline auto fieldsOf(DeviceInfo &value) {
  return std::tie(value.index, value.name, value.incompatibility,
                  value.reconverges, value.exclusive);
}
/// With the fields of the launch that a bundle does not store.
inline auto fieldsOf(Request &value) {
  Launch &launch = value.launch;
  return std::tie(value.kind, value.index, value.image, launch,
                  launch.threads.y, launch.threads.z, launch.grid.x,
                  launch.grid.y, launch.grid.z, launch.dynamicSharedBytes);
}
inline auto fieldsOf(Reply &value) {
  return std::tie(value.result, value.devices, value.cause);
}

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_PROTOCOL_H
